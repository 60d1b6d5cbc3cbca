package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/progress"
	"kreski/internal/grace"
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
		return openStandardInput(cmd), nil
	}
	f, err := os.Open(arg)
	if err != nil {
		return nil, cannotRead(arg, err)
	}
	return f, nil
}

// openStandardInput reads through a pipe, so that Ctrl-C ends a wait for input.
func openStandardInput(cmd *cobra.Command) io.ReadCloser {
	ctx, stdin := cmd.Context(), cmd.InOrStdin()
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(w, stdin)
		w.CloseWithError(err)
	}()
	return r
}

// sniff tells a certificate from any other FILE argument. Read on from the reader that it returns.
func sniff(file io.Reader, arg string) (in io.Reader, isCertificate bool, err error) {
	buffered := bufio.NewReader(file)
	head, err := buffered.Peek(64)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, cannotRead(arg, err)
	}
	return buffered, certificates.Sniff(head), nil
}

// watchReading shows how much of a FILE argument has been read from in, until done is called.
func watchReading(cmd *cobra.Command, in io.Reader, arg, doing string) (watched io.Reader, done func()) {
	// A small file is read at once, however long its check takes.
	const leastSize = 1 << 20
	var size int64
	if info, err := os.Stat(arg); err == nil && arg != "-" {
		size = info.Size()
	}
	counter := &countingReader{Reader: in}
	return counter, progress.Watch(cmd.ErrOrStderr(), doing, func() float64 {
		if size < leastSize {
			return progress.Unknown
		}
		return float64(counter.count.Load()) / float64(size)
	})
}

type countingReader struct {
	io.Reader
	count atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count.Add(int64(n))
	return n, err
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
	file, err := grace.Run(cmd.Context(), func() (gamefile.File, error) {
		return gamefile.Read(in, inputName(arg), gamefile.Options{Variant: variant})
	})
	if errors.Is(err, gamefile.ErrNotAGame) {
		err = fmt.Errorf("%w (a grid or a list of dots is a layout, and has no lines)", err)
	}
	for _, warning := range file.Warnings {
		warnf(cmd, "%s", warning)
	}
	return file, err
}
