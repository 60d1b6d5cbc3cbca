package main

import (
	"cmp"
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
	"kreski/engine/assess"
	"kreski/engine/keep"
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
	// Islands is their number if they were solved apart. Their counts may be too large to give.
	Islands        int     `json:"islands,omitempty"`
	TooManyToCount bool    `json:"too_many_to_count,omitempty"`
	Limit          string  `json:"limit,omitempty"`
	Game           string  `json:"game,omitempty"`
	WorstGame      string  `json:"worst_game,omitempty"`
	Certificate    string  `json:"certificate,omitempty"`
	Seconds        float64 `json:"seconds"`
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

Groups of dots whose games can never meet are solved apart, and added up.

With --out, it also saves a certificate, once the checker has verified it by an
enumeration of its own.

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
		out:     cmd.Flags().String("out", "", "check a certificate, and save it in a `FILE`"),
		game:    cmd.Flags().String("game", "", "save a best game in a `FILE` (default named for the result)"),
		worst:   cmd.Flags().String("worst", "", "save a worst game in a `FILE` (default named for the result)"),
		json:    addJSONFlag(cmd),
	}
	_ = cmd.Flags().MarkHidden("budget") // the flag is there, so that its use gets an explanation
	addCacheFlag(cmd)
	cmd.RunE = c.run
	return cmd
}

func (c solveCommand) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	claim, err := c.problem.resolve(args)
	if err != nil {
		return err
	}
	files, err := c.reserve(newKeeper(cmd), claim)
	if err != nil {
		return err
	}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	solution, stop := c.solve(ctx, cmd, claim)
	if stop != nil && !stopped(stop) {
		return stop
	}
	result := solveResultOf(solution)
	var unsaved [2]error // neither costs the counts or the certificate
	result.WorstGame, unsaved[0] = saveSolved(files.worst, *c.worst != "" || solution.Complete, solution.Worst)
	result.Game, unsaved[1] = saveSolved(files.best, *c.game != "" || solution.Complete, &solution.Best)
	switch {
	case stop != nil:
		stop = noAnswer(errors.New("the enumeration was stopped before its end"))
	case solution.Limit != "":
		stop = noAnswer(fmt.Errorf("the enumeration stopped: %s", solution.Limit))
	case *c.out != "":
		result.Certificate, stop = certify(ctx, cmd, files.proof, solution)
	}
	result.Seconds = seconds(start)
	if !*c.json {
		printSolution(cmd.OutOrStdout(), solution, result)
	} else if err := printJSON(cmd, result); err != nil {
		return err
	}
	return cmp.Or(errors.Join(unsaved[:]...), stop)
}

// solveFiles has no proof without --out.
type solveFiles struct {
	best, worst *keep.GameFile
	proof       *keep.ProofFile
}

// reserve refuses, before the run, what could not be done after it.
func (c solveCommand) reserve(k *keep.Keeper, claim model.Claim) (files solveFiles, err error) {
	if !claim.HasStart() {
		return files, errors.New("a budget has no start, and so no positions to visit: use search or bound")
	}
	// A run to a depth may well save nothing, and so needs no folder to write in.
	if files.best, err = k.Game("--game", *c.game, claim); err != nil && (*c.game != "" || !c.depth.given) {
		return files, err
	}
	if files.worst, err = k.Game("--worst", *c.worst, claim); err != nil && *c.worst != "" {
		return files, err
	}
	if *c.out == "" {
		return files, nil
	}
	files.proof, err = k.Proof("--out", *c.out)
	return files, err
}

func (c solveCommand) solve(ctx context.Context, cmd *cobra.Command, claim model.Claim) (engine.Solution, error) {
	bar := progress.New(cmd.ErrOrStderr())
	defer bar.Done()
	show := func(positions int64, expected float64) {
		state := fmt.Sprintf("%d positions", positions)
		if expected > float64(positions) {
			state += fmt.Sprintf(" of roughly %.0e", expected)
		}
		bar.Update(progress.Unknown, state)
	}
	return assess.Enumerate(ctx, claim, assess.EnumerateOptions{Threads: *c.threads, Depth: c.depth.value, Progress: show, Warn: warnAbove(bar)})
}

func saveSolved(file *keep.GameFile, wanted bool, game *model.Game) (string, error) {
	if game == nil || !wanted {
		return "", nil
	}
	game.Notes.Solver = "kreski solve"
	return file.Save(*game)
}

func certify(ctx context.Context, cmd *cobra.Command, file *keep.ProofFile, solution engine.Solution) (string, error) {
	if err := solution.Certifiable(); err != nil {
		return "", noAnswer(err)
	}
	done := progress.Watch(cmd.ErrOrStderr(), "checking", func() float64 { return progress.Unknown })
	held, err := file.Take(ctx, solution.WriteCertificate)
	done()
	if stopped(err) {
		return "", noAnswer(errors.New("the certificate's check was stopped before its end, so it is not saved"))
	} else if err != nil {
		return "", err
	}
	defer func() { _ = held.Close() }() // it has been saved, if there was room
	return file.Save(cmd.Context(), held)
}

func solveResultOf(s engine.Solution) solveResult {
	r := solveResult{
		Claim: s.Claim, Complete: s.Complete, Positions: s.Positions.Raw, Terminal: s.Terminal.Raw,
		ByDepth: []int64{}, Histogram: []int64{}, Symmetries: s.Symmetries, Limit: s.Limit,
		Islands: s.Islands, TooManyToCount: s.Complete && !s.Exact,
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
	if (s.Exact || s.Complete) && s.Worst != nil {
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
	if r.Islands > 0 {
		fmt.Fprintf(out, "the start is %d islands, whose games never meet\n", r.Islands)
	}
	if r.TooManyToCount {
		fmt.Fprintln(out, "it has more than 10^18 positions, which are too many to count")
	} else {
		printCounts(out, s)
	}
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
