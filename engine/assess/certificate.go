package assess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"kreski/engine/check"
)

// certificate is an open file that the checker has accepted. It stays open, so that
// a file that takes its name later is never mistaken for it.
type certificate struct {
	proof check.Proof
	file  *os.File
	size  int64
	path  string // empty for a temporary file
	// leftover is a temporary file that the system would not remove while it was open.
	leftover string
}

func (c *certificate) content() io.Reader { return io.NewSectionReader(c.file, 0, c.size) }

func (c *certificate) copyTo(w io.Writer) error {
	_, err := io.Copy(w, c.content())
	return err
}

func (c *certificate) close() error {
	if c == nil {
		return nil
	}
	err := c.file.Close()
	if c.leftover != "" {
		err = errors.Join(err, os.Remove(c.leftover))
	}
	return err
}

// checkFile checks a stored certificate.
func (r *run) checkFile(ctx context.Context, path string) (*certificate, error) {
	defer r.ticking()()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	c := &certificate{file: file, path: path}
	if c.size, err = file.Seek(0, io.SeekEnd); err == nil {
		c.proof, err = check.Certificate(ctx, c.content(), check.Options{Threads: r.opts.Threads})
	}
	if err != nil {
		_ = c.close() // it was only read
		return nil, err
	}
	return c, nil
}

// checkFound checks a new proof as it is written to a temporary file, and offers it.
func (r *run) checkFound(ctx context.Context, bound int, write func(io.Writer) error) error {
	if !r.improves(bound) {
		return nil
	}
	r.doing("checking the proof of %d", bound)
	defer r.ticking()()
	file, err := os.CreateTemp(r.opts.TempDir, ".kreski-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot store the certificate: %w", err)
	}
	c := &certificate{file: file}
	// Without a name, it cannot outlive a run that is killed.
	if os.Remove(file.Name()) != nil {
		c.leftover = file.Name()
	}
	c.proof, err = checkStream(ctx, r.opts.Threads, func(w io.Writer) error { return write(io.MultiWriter(file, w)) })
	if err == nil {
		c.size, err = file.Seek(0, io.SeekCurrent)
	}
	if err == nil {
		return r.offerProof(c, Found)
	}
	_ = c.close() // the first error says more
	if _, rejected := errors.AsType[*check.Rejection](err); rejected {
		return fmt.Errorf("the checker refused the proof of %d, which is a bug in kreski: %w", bound, err)
	}
	return fmt.Errorf("cannot store and check the certificate: %w", err)
}

// checkStream checks a certificate as it is written.
func checkStream(ctx context.Context, threads int, write func(io.Writer) error) (check.Proof, error) {
	from, to := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(to)
		to.CloseWithError(err)
		written <- err
	}()
	proof, err := check.Certificate(ctx, from, check.Options{Threads: threads})
	_ = from.Close() // frees the writer after a check that ended early
	// A failed check has either caused the writer's error or passed it on.
	if err = cmp.Or(err, <-written); err != nil {
		return check.Proof{}, err
	}
	return proof, nil
}
