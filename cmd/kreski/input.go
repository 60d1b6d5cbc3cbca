package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"kreski/model"
	"kreski/model/gamefile"
)

const standardInput = "standard input"

// inputName is what messages call a FILE argument.
func inputName(arg string) string {
	if arg == "-" {
		return standardInput
	}
	return arg
}

// openInput opens a FILE argument: a path, or "-" for standard input.
func openInput(cmd *cobra.Command, arg string) (io.ReadCloser, error) {
	if arg == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	f, err := os.Open(arg)
	if err != nil {
		return nil, cannotRead(arg, err)
	}
	return f, nil
}

func cannotRead(arg string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot read %s: %w", inputName(arg), err)
}

// readGame reads a FILE argument as a game, and prints any warnings. A variant
// that is not nil overrides the file's.
func readGame(cmd *cobra.Command, arg string, variant *model.Variant) (gamefile.File, error) {
	in, err := openInput(cmd, arg)
	if err != nil {
		return gamefile.File{}, err
	}
	defer func() { _ = in.Close() }()
	return readGameFrom(cmd, in, arg, variant)
}

func readGameFrom(cmd *cobra.Command, in io.Reader, arg string, variant *model.Variant) (gamefile.File, error) {
	file, err := gamefile.Read(in, inputName(arg), gamefile.Options{Variant: variant})
	if errors.Is(err, gamefile.ErrNotAGame) {
		err = fmt.Errorf("%w (a grid or a list of dots is a layout, and has no lines)", err)
	}
	for _, warning := range file.Warnings {
		warnf(cmd, "%s", warning)
	}
	return file, err
}
