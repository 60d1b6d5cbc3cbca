package workdir

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"kreski/lp/internal/strip/descent"
	"kreski/lp/internal/strip/lanes/recipe"
	"kreski/model"
)

func TestAGuessIsStoredAsInVersion2(t *testing.T) {
	var record, want recipe.Record
	at := 0
	for _, track := range []int{recipe.B, recipe.A} {
		for d := range model.Directions {
			for slot := range recipe.PartSlots {
				record[recipe.Part(d, track)+slot], want[at] = int16(at), int16(at)
				at++
			}
		}
	}
	f, ticket := &Folder{path: t.TempDir()}, Ticket{Record: 3, Later: 1}
	guess := &descent.Guess{Scale: 1000, Weights: []recipe.Record{record}}
	if err := f.SaveGuess(ticket, guess); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(f.guessesPath(0), "3-1"))
	if err != nil {
		t.Fatal(err)
	}
	var stored descent.Guess
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil || stored.Weights[0] != want {
		t.Errorf("the file has %v: %v", stored.Weights, err)
	}
	if back := f.Guess(ticket); guess.Weights[0] != record || !reflect.DeepEqual(back, guess) {
		t.Errorf("%v was saved, is now %v, and came back as %v", record, guess.Weights, back)
	}
}
