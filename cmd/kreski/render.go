package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"kreski/cmd/kreski/internal/picture"
	"kreski/model"
)

type renderResult struct {
	Picture string         `json:"picture"`
	Format  picture.Format `json:"format"`
}

type renderCommand struct {
	board      boardFlags
	out, title *string
	format     *option[picture.Format]
	move       *option[int]
	scale      *option[float64]
	mono, bare *bool
	time       timeFlag
	threads    *int
	json       *bool
}

func newRenderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render FILE",
		Short: "Draw a layout, a game, a drawing or a certificate",
		Long: `Render draws FILE, in the format that the extension of --out asks for: .svg,
.png, .eps, .pdf, .tex (TikZ), .gif (a game unfolds move by move) or .txt.
Without --out it draws in the terminal. FILE may be a built-in layout, or - for
standard input. The SVG of a game or a layout opens again in every command.

A game or a certificate is checked first, and is drawn only if it passes. A
proof by strips is drawn as a map of its boxes, and one from a start as a map of
its frames, darker where they have more leaves.`,
		Example: `  kreski render record.psol --out record.svg
  kreski render record.psol --move 20 --mono --bare --out figure.pdf
  kreski render cross --variant 4T`,
		Args: argCount(1, 1),
	}
	c := renderCommand{
		board:   addBoardFlags(cmd),
		out:     cmd.Flags().String("out", "-", "the `FILE` to write"),
		title:   cmd.Flags().String("title", "", "the heading's `TEXT` (default the file's title and author)"),
		format:  addOption(cmd, "format", "NAME", "svg, png, eps, pdf, tex, gif or txt, whatever the extension", parsePictureFormat, "svg", "png", "eps", "pdf", "tex", "gif", "txt"),
		move:    addIntFlag(cmd, "move", "show the position after N moves (default all)", 0, model.MaxMoves),
		scale:   addOption(cmd, "scale", "X", "pixels to a point in PNG and GIF (default 3 and 1.75)", parseScale),
		mono:    cmd.Flags().Bool("mono", false, "draw in black and white"),
		bare:    cmd.Flags().Bool("bare", false, "leave out the heading"),
		time:    addTimeFlag(cmd, 0),
		threads: addThreadsFlag(cmd),
		json:    addJSONFlag(cmd),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) }
	return cmd
}

func parsePictureFormat(name string) (picture.Format, error) {
	format, err := picture.FormatOf("." + name)
	if err != nil {
		return "", errors.New("use svg, png, eps, pdf, tex, gif or txt")
	}
	return format, nil
}

func parseScale(text string) (float64, error) {
	scale, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(scale) || scale < 0.25 || scale > 20 {
		return 0, errors.New("use a number from 0.25 to 20")
	}
	return scale, nil
}

func (c renderCommand) run(cmd *cobra.Command, arg string) error {
	format, err := c.outputFormat(cmd)
	if err != nil {
		return err
	}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	cmd.SetContext(ctx)
	figure, err := c.figure(cmd, arg)
	if err != nil {
		return err
	}
	if err := writePicture(cmd, figure, *c.out, format, picture.Options{Mono: *c.mono, Bare: *c.bare, Scale: c.scale.value}); err != nil {
		return fmt.Errorf("cannot draw %s: %w", inputName(arg), err)
	}
	switch {
	case *c.json:
		return printJSON(cmd, renderResult{*c.out, format})
	case *c.out != "-":
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", printable(*c.out))
	}
	return nil
}

func (c renderCommand) outputFormat(cmd *cobra.Command) (picture.Format, error) {
	if *c.out == "-" && *c.json {
		return "", errors.New("--json reports on the file that --out names, so it needs --out")
	}
	format, err := picture.FormatOf(*c.out)
	if c.format.given {
		format, err = c.format.value, nil
	}
	if err == nil && *c.out != "-" {
		err = newKeeper(cmd).Reserve("--out", *c.out)
	}
	return format, err
}

func (c renderCommand) figure(cmd *cobra.Command, arg string) (picture.Figure, error) {
	file, err := c.board.open(arg)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	in, isCertificate, err := sniff(file, arg)
	switch {
	case err != nil:
		return nil, err
	case isCertificate:
		return c.proof(cmd, in, arg)
	}
	return c.game(cmd, in, arg)
}

func (c renderCommand) game(cmd *cobra.Command, in io.Reader, arg string) (picture.Figure, error) {
	game, err := c.board.read(in, arg)
	if err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("title") {
		game.Notes = model.Notes{Title: *c.title}
	}
	board := picture.OfGame(game)
	if c.move.given {
		board.Moves = c.move.value
	}
	fault := checkLegal(game, arg)
	if fault == nil || game.Rules == model.Borrow || board.Moves >= game.Score() {
		return board, fault
	}
	// The legal opening of a faulty game is drawn as a game of its own.
	board.Game.Moves = game.Moves[:board.Moves]
	return board, checkLegal(board.Game, arg)
}

func (c renderCommand) proof(cmd *cobra.Command, in io.Reader, arg string) (picture.Figure, error) {
	for _, name := range []string{"move", "variant", "rules", "budget"} {
		if cmd.Flags().Changed(name) {
			return nil, fmt.Errorf("%s is a certificate, and --%s is for games and layouts", inputName(arg), name)
		}
	}
	watched, done := watchReading(cmd, in, arg, "checking")
	figure, err := proofFigure(cmd.Context(), watched, *c.title, *c.threads)
	done()
	if err != nil {
		return nil, fmt.Errorf("%s is not drawn, as it was not verified: %w", inputName(arg), err)
	}
	return figure, nil
}
