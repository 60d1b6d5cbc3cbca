package keep

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/internal/safefile"
	"kreski/model"
	"kreski/model/gamefile"
)

// GameFile saves the games of one claim, each better than the last. They go to the
// named file, or to their default names if there is none or it holds a better game.
type GameFile struct {
	keeper *Keeper
	claim  model.Claim
	path   string

	warned bool
	// last is the file that the game before went to, and draft says that it may go.
	last     string
	lastInfo os.FileInfo
	draft    bool
}

// Game reserves a file for the claim's games. An empty path means the default name.
func (k *Keeper) Game(label, path string, claim model.Claim) (*GameFile, error) {
	f := &GameFile{keeper: k, claim: claim, path: path}
	switch {
	case path == "":
		return f, k.probeDir(Name(claim, 0, ".game"))
	case path == "-":
		return nil, errors.New(`a game is saved in a file: name one, and see "kreski convert" to print it`)
	case isCertificateName(path):
		return nil, fmt.Errorf("%s is the name of a certificate: for a game use .game, .psol, .msr or .json", path)
	}
	if err := gamefile.Holds(gamefile.FormatOf(path), claim.EmptyGame()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	_, notCertificate := certificates.Peek(path)
	return f, k.reserve(label, path, notCertificate != nil)
}

// Save checks and saves the run's result, and returns where it went. A path that comes
// with an error is where the game found room.
func (f *GameFile) Save(game model.Game) (string, error) {
	if err := f.check(game); err != nil {
		return "", err
	}
	if err := f.keeper.Cache.PutGame(game, f.claim.Region); err != nil {
		f.keeper.warnf("the game is not cached: %v", err)
	}
	path, old := f.path, f.held(f.path)
	if old != nil && old.Score() > game.Score() {
		if !f.warned {
			f.keeper.warnf("%s holds a better game, of %d lines, and is kept", path, old.Score())
		}
		path, f.warned = "", true
	}
	if path == "" {
		path = f.defaultPath(game)
	}
	if err := f.write(path, game); err != nil {
		return f.keeper.rescue(err, Name(f.claim, game.Score(), ".game"), saving(game))
	}
	return path, nil
}

// SaveDraft saves a game that a better one may soon replace. It leaves alone the
// default names that are taken, and its own goes when a later game is saved.
func (f *GameFile) SaveDraft(game model.Game) error {
	if err := f.check(game); err != nil || safefile.IsDevice(f.path) {
		return err
	}
	if old := f.held(f.path); f.path != "" && (old == nil || old.Score() < game.Score()) {
		return f.write(f.path, game)
	}
	path := f.defaultPath(game)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if err := f.write(path, game); err != nil {
		return err
	}
	f.draft = true
	return nil
}

func (f *GameFile) check(game model.Game) error {
	if _, err := check.GameIn(game, f.claim); err != nil {
		return fmt.Errorf("the game found is not legal, which is a bug in kreski: %w", err)
	}
	return nil
}

func (f *GameFile) defaultPath(game model.Game) string {
	return filepath.Join(f.keeper.Dir, f.keeper.Prefix+Name(f.claim, game.Score(), ".game"))
}

func saving(game model.Game) putter {
	return func(path string) error { return gamefile.Save(path, game) }
}

func (f *GameFile) write(path string, game model.Game) error {
	old := f.held(path)
	if old != nil && sameGame(*old, game) {
		f.draft = f.draft && path == f.last
		return nil // the file may say more than we can write
	}
	spent := f.unchanged(path) || old != nil && supersedes(game, *old)
	if err := f.keeper.put(path, !spent, saving(game)); err != nil {
		return err
	}
	if f.draft && f.last != path && f.unchanged(f.last) {
		_ = os.Remove(f.last) // a spare file does no harm
	}
	f.last, f.draft = path, false
	f.lastInfo, _ = os.Stat(path)
	return nil
}

// unchanged reports whether path holds what was last written, which another run may have replaced.
func (f *GameFile) unchanged(path string) bool {
	info, err := os.Stat(path)
	return err == nil && f.lastInfo != nil && os.SameFile(info, f.lastInfo) && info.ModTime().Equal(f.lastInfo.ModTime())
}

// held is the game at path if that is a legal one of the claim, inside its region or not.
func (f *GameFile) held(path string) *model.Game {
	if !holdsSomething(path) {
		return nil
	}
	game, err := loadGame(path)
	if err == nil {
		game, err = check.GameIn(game, f.claim.Unrestricted())
	}
	if err != nil {
		return nil
	}
	return &game
}

// supersedes reports whether nothing is lost with the old game: it is of the same claim,
// nobody has signed it, and it is shorter, or as long and only an earlier find of ours.
func supersedes(game, old model.Game) bool {
	ours := strings.HasPrefix(old.Notes.Solver, "kreski") && old.Notes.Source == "" && old.Notes.Description == ""
	return game.Claim().Same(old.Claim()) && old.Notes.Author == "" && (old.Score() < game.Score() || old.Score() == game.Score() && ours)
}

func sameGame(a, b model.Game) bool {
	return reflect.DeepEqual(a.Claim(), b.Claim()) && slices.EqualFunc(a.Moves, b.Moves, func(m, n model.Move) bool { return m.Line == n.Line })
}

// loadGame takes a Pentasol record for a 5D game if it can be one: it may be a record there.
func loadGame(path string) (model.Game, error) {
	file, err := gamefile.Load(path, gamefile.Options{})
	if disjoint := file.Game; err == nil && file.VariantAssumed {
		if disjoint.Variant = model.Disjoint5; check.Game(disjoint) == nil {
			return disjoint, nil
		}
	}
	return file.Game, err
}
