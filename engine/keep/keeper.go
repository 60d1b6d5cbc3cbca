// Package keep checks, names, saves and caches results. It overwrites nothing of value,
// and where a file cannot be written it finds room for the result elsewhere.
package keep

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"kreski/internal/safefile"
)

// Keeper looks after the files of one run. Tell it the inputs, and then reserve every
// output before the work, so that a bad name does not cost a result. The zero value is ready.
type Keeper struct {
	// Dir is the folder for results that are given no name. Empty means the current one.
	Dir string
	// Prefix goes before the names of those results.
	Prefix string
	// Cache also gets every game and proof that is saved.
	Cache Cache
	// Threads is the number of cores for checks. Zero means all.
	Threads int
	// Warn, if set, is told of each file that is moved aside or left in place.
	Warn func(message string)

	inputs, continued []string
	outputs           []output
}

type output struct{ label, path string }

// Reads names an input, which no output may replace.
func (k *Keeper) Reads(path string) { k.inputs = append(k.inputs, path) }

// Continues names a game or a certificate that the run goes on from. Only a result of
// the same kind may take its name.
func (k *Keeper) Continues(path string) { k.continued = append(k.continued, path) }

// Reserve refuses a path that is an input, is read-only, is another output's, or cannot
// be written. Messages call it label, as in "--plot".
func (k *Keeper) Reserve(label, path string) error { return k.reserve(label, path, false) }

func (k *Keeper) reserve(label, path string, mayContinue bool) error {
	if safefile.IsDevice(path) {
		return nil
	}
	isPath := func(other string) bool { return sameFile(path, other) }
	if slices.ContainsFunc(k.inputs, isPath) || !mayContinue && slices.ContainsFunc(k.continued, isPath) {
		return fmt.Errorf("%s names %s, which is an input of this run: choose another name", label, path)
	}
	if at := slices.IndexFunc(k.outputs, func(o output) bool { return isPath(o.path) }); at >= 0 {
		return fmt.Errorf("%s and %s name the same file", k.outputs[at].label, label)
	}
	k.outputs = append(k.outputs, output{label, path})
	return cmp.Or(refuseReadOnly(path), safefile.Probe(path))
}

// probeDir finds out whether results that are given no name can be saved.
func (k *Keeper) probeDir(name string) error { return safefile.Probe(filepath.Join(k.Dir, name)) }

// refuseReadOnly is needed because a rename asks only the folder's permission.
func refuseReadOnly(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to protect
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close()
	}
	if errors.Is(err, fs.ErrPermission) || info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	return nil
}

// sameFile sees through links, and other spellings of a file that is not there yet.
func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	if err1 == nil || err2 == nil {
		return err1 == nil && err2 == nil && os.SameFile(first, second)
	}
	first, err1 = os.Stat(filepath.Dir(a))
	second, err2 = os.Stat(filepath.Dir(b))
	return err1 == nil && err2 == nil && os.SameFile(first, second) && filepath.Base(a) == filepath.Base(b)
}

// Write saves what can be made again, such as a picture or an exported program. It
// replaces what is there, unless the name is that of a game or a certificate.
func (k *Keeper) Write(path string, write func(io.Writer) error) error {
	return k.put(path, isGameName(path) || isCertificateName(path), streaming(write))
}

// Copy saves what is not judged, such as a game that is only translated. Anything else at path moves aside.
func (k *Keeper) Copy(path string, content []byte) error {
	if holdsSomething(path) {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
			return nil
		}
	}
	return k.put(path, true, func(path string) error { return safefile.Write(path, content) })
}

func (k *Keeper) warnf(format string, args ...any) {
	if k.Warn != nil {
		k.Warn(fmt.Sprintf(format, args...))
	}
}
