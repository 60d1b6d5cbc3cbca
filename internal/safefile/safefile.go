// Package safefile writes files atomically: a reader, or a crash, sees the old
// content or the new, and never a part of it.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"kreski/internal/scratch"
)

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces the file at path with what write writes, unless write fails.
// The writer is not buffered.
func Stream(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}

// Probe reports whether path could be written, and changes nothing. A long job
// calls it first, so that a mistyped folder does not cost the result.
func Probe(path string) error {
	if IsDevice(path) {
		return nil // to open and close a pipe would end its reader's input
	}
	f, err := Create(path)
	if err != nil {
		return err
	}
	f.Discard()
	return nil
}

// IsDevice reports whether path is a device or a pipe, such as /dev/null. Those
// are written in place, and hold no earlier result to read back.
func IsDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// File is a file that is being written beside its final place.
type File struct {
	file    *os.File
	path    string
	inPlace bool
	done    bool
}

// Create starts a file that Commit will move to path. Defer Discard.
func Create(path string) (*File, error) {
	if IsDevice(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, cannotWrite(path, err)
		}
		return &File{file: file, path: path, inPlace: true}, nil
	}
	if path == "" {
		return nil, errors.New("cannot write a file that has no name")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, cannotWrite(path, errors.New("it is a folder"))
	}
	temporary := scratch.Path(filepath.Dir(FollowLinks(path)))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("its folder does not exist")
	}
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	return &File{file: file, path: path}, nil
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, cannotWrite(f.path, err)
}

// Commit puts the file in its place.
func (f *File) Commit() error {
	if f.inPlace {
		f.done = true
		return cannotWrite(f.path, f.file.Close())
	}
	defer f.Discard()
	// Windows does not rename an open file.
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return cannotWrite(f.path, err)
	}
	return Move(f.file.Name(), f.path)
}

// Move replaces the file at path with a closed one on the same disk, which takes its mode.
func Move(from, path string) error {
	target := FollowLinks(path)
	if old, err := os.Stat(target); err == nil {
		_ = os.Chmod(from, old.Mode().Perm()) // some file systems have no modes
	}
	return cannotWrite(path, rename(from, target))
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	_ = f.file.Close()
	if !f.inPlace {
		_ = os.Remove(f.file.Name())
	}
}

// FollowLinks makes a write go through a symbolic link, and not replace it.
func FollowLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// rename tries again on Windows, where a virus scanner may hold either file for a moment.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for wait := time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = os.Rename(from, to)
	}
	return err
}

// cannotWrite names the user's path, and not the temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
