// Package text undoes what editors, spreadsheets and mail do to a text file, in
// one place for every reader, and words their messages alike.
package text

import (
	"cmp"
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

// Read reads and decodes a file of at most limit bytes, or the file that an SVG
// picture of any size carries within that many. Messages call it name.
func Read(r io.Reader, name string, limit int) (*Source, error) {
	s := &Source{Name: name}
	// Four bytes past the limit end on a whole character in UTF-16 and UTF-32.
	data, readErr := io.ReadAll(io.LimitReader(r, int64(limit)+4))
	// What a file is says more than that it is large, or could not be read to its end.
	if err := refuseForeign(data); err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	content, err := decode(data)
	switch {
	case svgStart.MatchString(content):
		content, err = carried(content)
	case readErr != nil:
		return nil, cannotRead(name, readErr)
	case len(data) > limit:
		err = cmp.Or(refuseTextPicture(content), fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20))
	case err == nil:
		err = refuseTextPicture(content)
	}
	if err == nil && strings.TrimSpace(content) == "" {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	s.Text = content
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
