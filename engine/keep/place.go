package keep

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kreski/certificates"
	"kreski/internal/safefile"
)

// A putter puts a result at a path, whole or not at all.
type putter func(path string) error

func streaming(write func(io.Writer) error) putter {
	return func(path string) error { return safefile.Stream(path, write) }
}

func holdsSomething(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// put is the one way in which a result takes a name. If what is there has value, it moves aside first.
func (k *Keeper) put(path string, valued bool, put putter) error {
	if err := refuseReadOnly(path); err != nil {
		return err
	}
	if !valued || !holdsSomething(path) {
		return put(path)
	}
	name, what := identify(path)
	target := safefile.FollowLinks(path)
	aside, err := freeName(filepath.Join(filepath.Dir(target), name), func(free string) error { return os.Rename(target, free) })
	if err != nil {
		return fmt.Errorf("cannot write %s, which holds %s that cannot be moved aside: %w", path, what, err)
	}
	if err = put(target); err != nil && os.Rename(aside, target) == nil {
		return err
	}
	k.warnf("%s held %s, which is now %s", path, what, aside)
	return err
}

// rescue puts a result that has failed to be saved wherever there is room, and returns
// that path if there is one. The error always stands, for the file asked for is missing.
func (k *Keeper) rescue(cause error, name string, put putter, more ...string) (string, error) {
	for _, dir := range append([]string{k.Dir, ".", os.TempDir()}, more...) {
		if path, err := freeName(filepath.Join(dir, name), put); err == nil {
			return path, fmt.Errorf("%w; it is saved as %s instead", cause, path)
		}
	}
	return "", cause
}

// freeName puts something at path, or failing that at path-2, path-3 and so on. It
// takes the name with an empty file first, so that two runs never share one.
func freeName(path string, put putter) (string, error) {
	extension := filepath.Ext(path)
	for free, n := path, 2; ; free, n = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension), n+1 {
		file, err := os.OpenFile(free, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		if err = file.Close(); err == nil {
			err = put(free)
		}
		if err != nil {
			_ = os.Remove(free)
		}
		return free, err
	}
}

// identify gives a file a name of its own, from what it says it is, and words for it.
func identify(path string) (name, what string) {
	extension := filepath.Ext(path)
	if h, err := certificates.Peek(path); err == nil && h.Part != nil {
		return PartName(h), "a part of another proof"
	} else if err == nil {
		return Name(h.Claim, h.Bound, ".cert"), fmt.Sprintf("another certificate, of %d", h.Bound)
	}
	game, err := loadGame(path)
	if err != nil {
		return strings.TrimSuffix(filepath.Base(path), extension) + "-old" + extension, "something else"
	}
	if what = fmt.Sprintf("a game of %d lines in %v under %v rules", game.Score(), game.Variant, game.Rules); game.Notes.Author != "" {
		what += ", by " + game.Notes.Author
	}
	if !isGameName(path) {
		extension = ".game"
	}
	return Name(game.Claim(), game.Score(), extension), what
}
