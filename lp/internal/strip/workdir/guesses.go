package workdir

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"kreski/lp/internal/strip/descent"
)

// guessesName starts the name of the folder of the numbers that a pass's unfinished cases start
// from. A resumed pass needs them only to write the very same bytes.
const guessesName = "guesses"

// Ticket names a case that a frame left for later: the record, from 1, and its place in the note.
type Ticket struct{ Record, Later int }

func (f *Folder) guessesPath(goal int) string { return f.file(fmt.Sprint(guessesName, "-", goal)) }

func (f *Folder) guessPath(t Ticket) string {
	return filepath.Join(f.guessesPath(f.label.Goal), fmt.Sprintf("%d-%d.%d", t.Record, t.Later, descent.GuessLayout))
}

// SaveGuess keeps a guess for a later run, if there can be one.
func (f *Folder) SaveGuess(t Ticket, g *descent.Guess) error {
	if f.temporary || g == nil {
		return nil
	}
	var data bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&data).Encode(g), os.MkdirAll(f.guessesPath(f.label.Goal), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(f.guessPath(t), binary.LittleEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes())), 0o666)
}

// Guess returns what SaveGuess kept, or nil if it is missing or damaged.
func (f *Folder) Guess(t Ticket) (g *descent.Guess) {
	data, err := os.ReadFile(f.guessPath(t))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&g) != nil {
		return nil
	}
	return g
}

// DropGuess removes a guess whose case is closed.
func (f *Folder) DropGuess(t Ticket) error {
	if f.temporary {
		return nil
	}
	return unlessMissing(os.Remove(f.guessPath(t)))
}
