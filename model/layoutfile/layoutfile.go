// Package layoutfile reads and writes the files that hold starts and regions.
package layoutfile

import (
	"io"
	"os"
	"strings"

	"kreski/model"
)

// Options override what a file says. Nil leaves a setting to the file.
type Options struct {
	Variant *model.Variant
	Rules   *model.Rules
}

// File is what was read: one layout or more, and doubts to show to the user.
type File struct {
	Layouts  []model.Layout
	Warnings []string
}

// Load reads the built-in layout of that name, or else the file at that path.
func Load(name string, opts Options) (File, error) {
	if l, ok := model.Builtin(name, opts.apply(model.Layout{}).Variant); ok {
		return File{Layouts: []model.Layout{opts.apply(l)}}, nil
	}
	f, err := os.Open(name)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	return Read(f, name, opts)
}

// Read reads layouts from r. Messages call it name.
func Read(r io.Reader, name string, opts Options) (File, error) {
	data, err := io.ReadAll(r)
	l := opts.apply(model.Layout{Name: name})
	for y, row := range strings.Fields(string(data)) {
		for x, c := range row {
			if c == '#' {
				l.Dots = append(l.Dots, model.Point{X: x, Y: y})
			}
		}
	}
	return File{Layouts: []model.Layout{l}}, err
}

func (o Options) apply(l model.Layout) model.Layout {
	if o.Variant != nil {
		l.Variant = *o.Variant
	}
	if o.Rules != nil {
		l.Rules = *o.Rules
	}
	return l
}
