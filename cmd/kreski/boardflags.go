package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"kreski/cmd/kreski/internal/anyfile"
	"kreski/engine/check"
	"kreski/internal/grace"
	"kreski/model"
	"kreski/model/gamefile"
	"kreski/model/layoutfile"
)

// boardFlags say how render and play read a game or a layout.
type boardFlags struct {
	layoutFlags
	budget *option[int]
}

func addBoardFlags(cmd *cobra.Command) boardFlags {
	cmd.ValidArgsFunction = completeLayouts
	return boardFlags{
		layoutFlags: addLayoutFlags(cmd),
		budget:      addIntFlag(cmd, "budget", "borrowing rules, with a budget of N", 0, model.MaxBudget),
	}
}

// open opens a FILE argument. A built-in layout is no file, and reads as empty.
func (f boardFlags) open(arg string) (io.ReadCloser, error) {
	if _, builtin := model.Builtin(arg, f.variant.value); builtin {
		return io.NopCloser(strings.NewReader("")), nil
	}
	return openInput(f.cmd, arg)
}

// read returns the game or the layout that open found, as anyfile does.
func (f boardFlags) read(in io.Reader, arg string) (model.Game, error) {
	opts := layoutfile.Options{Variant: f.variant.ifGiven(), Rules: f.rules.ifGiven()}
	if f.budget.given {
		if err := f.rulesSuitBudget(); err != nil {
			return model.Game{}, err
		}
		opts.Rules = new(model.Borrow)
	}
	game, err := f.readWith(in, arg, opts)
	if f.budget.given {
		game.Budget = f.budget.value
	}
	return game, err
}

func (f boardFlags) readWith(in io.Reader, arg string, opts layoutfile.Options) (model.Game, error) {
	if layout, builtin := model.Builtin(arg, f.variant.value); builtin {
		if opts.Rules != nil {
			layout.Rules = *opts.Rules
		}
		return anyfile.OfLayout(layout), nil
	}
	file, err := grace.Run(f.cmd.Context(), func() (file gamefile.File, err error) {
		file.Game, file.Warnings, err = anyfile.Read(in, inputName(arg), opts)
		return file, err
	})
	for _, warning := range file.Warnings {
		warnf(f.cmd, "%s", warning)
	}
	return file.Game, err
}

// checkLegal keeps an illegal game from being shown as if it were one.
func checkLegal(game model.Game, arg string) error {
	if err := check.Game(anyfile.Proper(game)); err != nil {
		return fmt.Errorf("%s is not legal in %v: %w", inputName(arg), game.Variant, err)
	}
	return nil
}
