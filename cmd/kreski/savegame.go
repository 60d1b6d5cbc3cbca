package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"kreski/engine/check"
	"kreski/internal/safefile"
	"kreski/model"
	"kreski/model/gamefile"
)

// gameSaver saves the games of one run, each better than the last. They go to the
// named file, or to their default names if there is none or it holds a better game.
type gameSaver struct {
	cmd   *cobra.Command
	claim model.Claim
	out   string

	warned bool
	// draft is the file with a default name that this run made for an earlier game.
	draft     string
	draftInfo os.FileInfo
}

// newGameSaver finds a file that cannot be written, or cannot hold the claim's
// games, before the run and not after it. An empty out means the default name.
func newGameSaver(cmd *cobra.Command, out string, claim model.Claim) (*gameSaver, error) {
	s := &gameSaver{cmd: cmd, claim: claim, out: out}
	if out == "" {
		return s, safefile.Probe(s.defaultName(0))
	}
	if out == "-" {
		return nil, fmt.Errorf("a game is saved in a file: name one, and see \"%s convert\" to print it", cmd.Root().Name())
	}
	if extension := strings.ToLower(filepath.Ext(out)); extension == ".cert" || extension == ".part" {
		return nil, fmt.Errorf("%s is the name of a certificate: for a game use .game, .psol, .msr or .json", out)
	}
	sample := model.Game{Variant: claim.Variant, Rules: claim.Rules, Start: claim.Start}
	if err := gamefile.Holds(gamefile.FormatOf(out), sample); err != nil {
		return nil, fmt.Errorf("%s: %w", out, err)
	}
	return s, safefile.Probe(out)
}

func (s *gameSaver) defaultName(score int) string { return defaultName(s.claim, score, ".game") }

// save checks and saves the run's result, and returns where it went.
func (s *gameSaver) save(game model.Game) (path string, err error) {
	path = s.out
	if held := s.heldScore(); held > game.Score() {
		if !s.warned {
			warnf(s.cmd, "%s holds a better game, of %d lines, and is kept", s.out, held)
		}
		path, s.warned = "", true
	}
	if path == "" {
		path = s.defaultName(game.Score())
	}
	return path, s.write(path, game)
}

// saveDraft saves a game that a better one may soon replace. It leaves alone the
// files of other runs, and its own file goes when a later game is saved.
func (s *gameSaver) saveDraft(game model.Game) error {
	if s.out != "" && safefile.IsDevice(s.out) {
		return nil
	}
	if s.out != "" && s.heldScore() < game.Score() {
		return s.write(s.out, game)
	}
	path := s.defaultName(game.Score())
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if err := s.write(path, game); err != nil {
		return err
	}
	if info, err := os.Lstat(path); err == nil {
		s.draft, s.draftInfo = path, info
	}
	return nil
}

func (s *gameSaver) write(path string, game model.Game) error {
	if err := checkFound(game, s.claim.Region); err != nil {
		return fmt.Errorf("the game found is not legal, which is a bug in kreski: %w", err)
	}
	if err := gamefile.Save(path, game); err != nil {
		return err
	}
	// Another run may have replaced the draft with its own result.
	if info, err := os.Lstat(s.draft); err == nil && s.draft != path && os.SameFile(info, s.draftInfo) && info.ModTime().Equal(s.draftInfo.ModTime()) {
		_ = os.Remove(s.draft) // a spare file does no harm
	}
	s.draft = ""
	return nil
}

// heldScore is the score of the named file if that is a legal game of the claim,
// inside its region or not, and otherwise -1.
func (s *gameSaver) heldScore() int {
	if s.out == "" || safefile.IsDevice(s.out) {
		return -1
	}
	file, err := gamefile.Load(s.out, gamefile.Options{Variant: &s.claim.Variant})
	if err != nil || check.Game(file.Game) != nil || file.Game.Claim().Within(s.claim.Unrestricted()) != nil {
		return -1
	}
	return file.Game.Score()
}

func checkFound(game model.Game, region *model.Region) error {
	if err := check.Game(game); err != nil {
		return err
	}
	for i, move := range game.Moves {
		for _, p := range move.Line.Points(game.Variant) {
			if !region.Contains(p) {
				return fmt.Errorf("move %d leaves the region", i+1)
			}
		}
	}
	return nil
}
