package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"kreski/cmd/kreski/internal/progress"
	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
)

// solveResult leaves null what the enumeration did not establish.
type solveResult struct {
	Claim     model.Claim `json:"claim"`
	Complete  bool        `json:"complete"`
	Positions int64       `json:"positions"`
	Terminal  int64       `json:"terminal"`
	Min       *int        `json:"min"`
	Max       *int        `json:"max"`
	ByDepth   []int64     `json:"by_depth"`
	// Histogram counts the final positions by score, from 0.
	Histogram             []int64 `json:"histogram"`
	Symmetries            int     `json:"symmetries"`
	PositionsUpToSymmetry *int64  `json:"positions_up_to_symmetry"`
	TerminalUpToSymmetry  *int64  `json:"terminal_up_to_symmetry"`
	ByDepthUpToSymmetry   []int64 `json:"by_depth_up_to_symmetry"`
	Limit                 string  `json:"limit,omitempty"`
	Game                  string  `json:"game,omitempty"`
	WorstGame             string  `json:"worst_game,omitempty"`
	Certificate           string  `json:"certificate,omitempty"`
	Seconds               float64 `json:"seconds"`
}

type solveCommand struct {
	problem          problemFlags
	depth            *option[int]
	time             timeFlag
	threads          *int
	out, game, worst *string
	json             *bool
}

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [LAYOUT]",
		Short: "Visit every position of a small start",
		Long: `Solve visits every position of the standard or bonus games from a start, or those
up to --depth. A position is a set of lines, whatever their order. It counts
them, raw and up to the start's symmetry, and saves a best and a worst game.

With --out, it also saves an exhaustion certificate, once the checker has
verified it by an enumeration of its own.

The exit code is 3 if time ran out or a limit was reached.`,
		Example: `  kreski solve square4
  kreski solve cross --depth 6
  kreski solve square4 --region 8x8 --out square4.cert`,
	}
	c := solveCommand{
		problem: addProblemFlags(cmd),
		depth:   addIntFlag(cmd, "depth", "visit only the positions with at most N lines", 1, model.MaxMoves),
		time:    addTimeFlag(cmd, 0),
		threads: addThreadsFlag(cmd),
		out:     cmd.Flags().String("out", "", "check an exhaustion certificate, and save it in a `FILE`"),
		game:    cmd.Flags().String("game", "", "save a best game in a `FILE` (default named for the result)"),
		worst:   cmd.Flags().String("worst", "", "save a worst game in a `FILE` (default named for the result)"),
		json:    addJSONFlag(cmd),
	}
	_ = cmd.Flags().MarkHidden("budget") // the flag is there, so that its use gets an explanation
	cmd.RunE = c.run
	return cmd
}

func (c solveCommand) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	claim, err := c.problem.resolve(args)
	if err != nil {
		return err
	}
	if err := c.probe(cmd, claim); err != nil {
		return err
	}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	solution, stop := c.solve(ctx, cmd, claim)
	if stop != nil && !stopped(stop) {
		return stop
	}
	result := solveResultOf(solution)
	if result.WorstGame, err = saveSolved(cmd, *c.worst, solution, solution.Worst); err != nil {
		return err
	}
	if result.Game, err = saveSolved(cmd, *c.game, solution, &solution.Best); err != nil {
		return err
	}
	switch {
	case stop != nil:
		stop = noAnswer(errors.New("the enumeration was stopped before its end"))
	case solution.Limit != "":
		stop = noAnswer(fmt.Errorf("the enumeration stopped: %s", solution.Limit))
	case *c.out != "":
		result.Certificate, stop = c.certify(ctx, cmd, solution)
	}
	result.Seconds = seconds(start)
	if !*c.json {
		printSolution(cmd.OutOrStdout(), solution, result)
	} else if err := printJSON(cmd, result); err != nil {
		return err
	}
	return stop
}

// probe refuses, before the run, what could not be done after it.
func (c solveCommand) probe(cmd *cobra.Command, claim model.Claim) error {
	if claim.Rules == model.Borrow {
		return errors.New("drawings under borrowing rules have no positions to visit: use search or bound")
	}
	for _, path := range []string{*c.game, *c.worst} {
		if path == "" && c.depth.given {
			continue
		}
		if _, err := newGameSaver(cmd, path, claim); err != nil {
			return err
		}
	}
	switch {
	case *c.out == "":
		return nil
	case claim.Rules != model.Standard:
		return errors.New("--out names a certificate, and exhaustion gives one only under standard rules")
	}
	return probeCertificate(*c.out)
}

func (c solveCommand) solve(ctx context.Context, cmd *cobra.Command, claim model.Claim) (engine.Solution, error) {
	const daysOfWork = 1e13
	expected := 0.0
	if claim.Rules == model.Standard && !c.depth.given {
		expected, _ = engine.EstimatePositions(ctx, claim) // Solve reports the same errors
	}
	if expected > daysOfWork && !c.time.given {
		warnf(cmd, "this start seems to have far too many positions to visit: --depth, --region and --time limit the work")
	}
	bar := progress.New(cmd.ErrOrStderr())
	defer bar.Done()
	return engine.Solve(ctx, claim, engine.SolveOptions{Threads: *c.threads, Depth: c.depth.value, Progress: func(positions int64) {
		state := fmt.Sprintf("%d positions", positions)
		if expected > float64(positions) && expected < daysOfWork {
			state += fmt.Sprintf(" of roughly %.0e", expected)
		}
		bar.Update(progress.Unknown, state)
	}})
}

// saveSolved saves a game of a complete solution, or any that was asked for by name.
func saveSolved(cmd *cobra.Command, path string, solution engine.Solution, game *model.Game) (string, error) {
	if game == nil || path == "" && !solution.Complete {
		return "", nil
	}
	saver, err := newGameSaver(cmd, path, solution.Claim)
	if err != nil {
		return "", err
	}
	game.Notes.Solver = "kreski solve"
	return saver.save(*game)
}

func (c solveCommand) certify(ctx context.Context, cmd *cobra.Command, solution engine.Solution) (string, error) {
	var file bytes.Buffer
	if err := solution.WriteCertificate(&file); err != nil {
		return "", noAnswer(err)
	}
	watched, done := watchReading(cmd, &file, "-", "checking")
	proof, err := check.Certificate(ctx, watched, check.Options{Threads: *c.threads})
	done()
	if stopped(err) {
		return "", noAnswer(errors.New("the certificate's check was stopped before its end, so it is not saved"))
	} else if err != nil {
		return "", fmt.Errorf("the checker refuses the certificate, which is a bug in kreski: %w", err)
	}
	return saveCertificate(cmd, *c.out, proof, solution.WriteCertificate)
}

func solveResultOf(s engine.Solution) solveResult {
	r := solveResult{
		Claim: s.Claim, Complete: s.Complete, Positions: s.Positions.Raw, Terminal: s.Terminal.Raw,
		ByDepth: []int64{}, Histogram: []int64{}, Symmetries: s.Symmetries, Limit: s.Limit,
	}
	for depth, count := range s.ByDepth {
		r.ByDepth, r.Histogram = append(r.ByDepth, count.Raw), append(r.Histogram, s.TerminalByDepth[depth].Raw)
		if s.Exact {
			r.ByDepthUpToSymmetry = append(r.ByDepthUpToSymmetry, count.UpToSymmetry)
		}
	}
	if s.Exact {
		r.PositionsUpToSymmetry, r.TerminalUpToSymmetry = &s.Positions.UpToSymmetry, &s.Terminal.UpToSymmetry
	}
	if s.Exact && s.Worst != nil {
		r.Min = new(s.Worst.Score())
	}
	if s.Complete {
		r.Max = new(s.Best.Score())
	}
	return r
}

func printSolution(out io.Writer, s engine.Solution, r solveResult) {
	family := describeInRegion(s.Claim)
	switch {
	case s.Complete:
		fmt.Fprintf(out, "%s: every game ends with %d to %d lines\n", family, *r.Min, *r.Max)
	case s.Exact && len(s.ByDepth) > 0:
		fmt.Fprintf(out, "%s: the positions with at most %d lines\n", family, len(s.ByDepth)-1)
	default:
		fmt.Fprintf(out, "%s: unfinished, so these are only the positions seen\n", family)
	}
	printCounts(out, s)
	for _, file := range [][2]string{{"best game", r.Game}, {"worst game", r.WorstGame}, {"certificate", r.Certificate}} {
		if file[1] != "" {
			fmt.Fprintf(out, "%s: %s (checked)\n", file[0], printable(file[1]))
		}
	}
}

// printCounts prints a row for each depth, with a histogram of the final positions.
func printCounts(out io.Writer, s engine.Solution) {
	const barCells = 30
	most := int64(1)
	for _, final := range s.TerminalByDepth {
		most = max(most, final.Raw)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(label string, all, final engine.Count, bar int64) {
		if s.Exact {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t", label, all.Raw, all.UpToSymmetry, final.Raw, final.UpToSymmetry)
		} else {
			fmt.Fprintf(table, "%s\t%d\t-\t%d\t-\t", label, all.Raw, final.Raw)
		}
		fmt.Fprintln(table, strings.TrimRight("  "+strings.Repeat("#", int(bar)), " "))
	}
	fmt.Fprintln(table, "lines\tpositions\tup to symmetry\tfinal\tup to symmetry\t")
	for depth, count := range s.ByDepth {
		final := s.TerminalByDepth[depth]
		row(fmt.Sprint(depth), count, final, (final.Raw*barCells+most-1)/most)
	}
	row("all", s.Positions, s.Terminal, 0)
	_ = table.Flush() // run reports a failed print
}
