package certificates

import (
	"errors"
	"os"
)

// Peek reads what a file asserts, which is only a hint until the file is checked. It
// refuses all but plain files, for a look at a pipe would use up what is in it.
func Peek(path string) (Header, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Header{}, errors.New("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return Header{}, err
	}
	defer func() { _ = file.Close() }()
	reader, err := NewReader(file)
	if err != nil {
		return Header{}, err
	}
	return reader.Header, nil
}
