// Package text undoes what editors, spreadsheets and mail do to a text file, in
// one place for every reader, and words their messages alike.
package text

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// maxWarnings keeps one fault, repeated on every line, from flooding the screen.
const maxWarnings = 20

// Source is a file that is being read.
type Source struct {
	Name string
	// Text is UTF-8, with "\n" between lines.
	Text     string
	Warnings []string
}

// Open opens a file, with a plain message if it cannot.
func Open(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	return f, nil
}

func cannotRead(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// Read reads and decodes a file of at most limit bytes. Messages call it name.
func Read(r io.Reader, name string, limit int) (*Source, error) {
	s := &Source{Name: name}
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, cannotRead(name, err)
	}
	if strings.HasPrefix(string(data[:min(len(data), 32)]), "kreski certificate") {
		return nil, s.Errorf(0, "this is a certificate, and holds neither a layout nor a game")
	}
	if len(data) > limit {
		return nil, s.Errorf(0, "the file is larger than the limit of %d MiB", limit>>20)
	}
	if s.Text, err = decode(data); err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	if strings.TrimSpace(s.Text) == "" {
		return nil, s.Errorf(0, "the file is empty")
	}
	return s, nil
}

// Errorf names the file, the line unless it is 0, and the cause.
func (s *Source) Errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", s.Name, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s, line %d: %w", s.Name, line, fmt.Errorf(format, args...))
}

// Warnf records a doubt, in the form of Errorf.
func (s *Source) Warnf(line int, format string, args ...any) {
	switch {
	case len(s.Warnings) < maxWarnings:
		s.Warnings = append(s.Warnings, s.Errorf(line, format, args...).Error())
	case len(s.Warnings) == maxWarnings:
		s.Warnings = append(s.Warnings, s.Errorf(0, "further warnings are left out").Error())
	}
}
