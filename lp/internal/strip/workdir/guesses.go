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
	"slices"

	"kreski/lp/internal/strip/descent"
	"kreski/lp/internal/strip/lanes/recipe"
)

// guessesName starts the name of the folder of the numbers that a pass's unfinished cases start
// from. A resumed pass needs them only to write the very same bytes.
const guessesName = "guesses"

// Ticket names a case that a frame left for later: the record, from 1, and its place in the note.
type Ticket struct{ Record, Later int }

func (f *Folder) guessesPath(goal int) string { return f.file(fmt.Sprint(guessesName, "-", goal)) }

func (f *Folder) guessPath(t Ticket) string {
	return filepath.Join(f.guessesPath(f.label.Goal), fmt.Sprintf("%d-%d", t.Record, t.Later))
}

// swapParts takes a guess to the order of its file, and back. A file's records have track B's
// parts for all four directions, and then A's: recipe.Part's order with its middle vectors exchanged.
func swapParts(g descent.Guess) *descent.Guess {
	const n = recipe.Lanes
	g.Weights = slices.Clone(g.Weights)
	for i, r := range g.Weights {
		copy(g.Weights[i][n:], r[2*n:3*n])
		copy(g.Weights[i][2*n:], r[n:2*n])
	}
	return &g
}

// SaveGuess keeps a guess for a later run, if there can be one.
func (f *Folder) SaveGuess(t Ticket, g *descent.Guess) error {
	if f.temporary || g == nil {
		return nil
	}
	var data bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&data).Encode(swapParts(*g)), os.MkdirAll(f.guessesPath(f.label.Goal), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(f.guessPath(t), binary.LittleEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes())), 0o666)
}

// Guess returns what SaveGuess kept, or nil if it is missing or damaged.
func (f *Folder) Guess(t Ticket) *descent.Guess {
	data, err := os.ReadFile(f.guessPath(t))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	var g descent.Guess
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&g) != nil {
		return nil
	}
	return swapParts(g)
}

// DropGuess removes a guess whose case is closed.
func (f *Folder) DropGuess(t Ticket) error {
	if f.temporary {
		return nil
	}
	return unlessMissing(os.Remove(f.guessPath(t)))
}
