package scratch

import (
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrLocked is the error for a lock that another run holds.
var ErrLocked = errors.New("it is in use by another run")

// Lock locks the file at path, which it creates, until Close or the end of the run. On
// a file system without locks it succeeds and guards nothing: CanLock tells beforehand.
func Lock(path string) (io.Closer, error) {
	lock := flock.New(path)
	switch locked, err := lock.TryLock(); {
	case err != nil && !unsupported(err):
		return nil, err
	case err == nil && !locked:
		return nil, ErrLocked
	}
	return lock, nil
}

// CanLock is false only if the file system of dir is found to have no locks.
func CanLock(dir string) bool {
	lock := flock.New(Path(dir))
	_, err := lock.TryLock()
	_ = lock.Close()
	_ = os.Remove(lock.Path())
	return !unsupported(err)
}

// unsupported knows the answers of some Lustre and NFS mounts: ENOSYS, ENOTSUP and ENOLCK.
func unsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}
