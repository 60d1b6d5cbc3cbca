package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kreski/cmd/kreski/internal/picture"
	"kreski/cmd/kreski/internal/progress"
	"kreski/engine/keep"
	"kreski/lp"
	"kreski/model"
)

// defaultLPBudget is the number of dots in the cross.
const defaultLPBudget = 36

// lpStatus is how far the lp command took the program.
type lpStatus string

const (
	lpOptimal    lpStatus = "optimal"
	lpInfeasible lpStatus = "infeasible"
	lpUnfinished lpStatus = "unfinished"
	lpExported   lpStatus = "exported" // and not solved
)

type lpResult struct {
	Claim  model.Claim `json:"claim"`
	Status lpStatus    `json:"status"`
	Value  *float64    `json:"value"`
	// Dots is the number of points that may hold a dot.
	Dots int `json:"dots"`
	upperKeys
	Statement   string  `json:"statement,omitempty"`
	Certificate string  `json:"certificate,omitempty"`
	Export      string  `json:"export,omitempty"`
	Seconds     float64 `json:"seconds"`
}

type lpCommand struct {
	problem        problemFlags
	model          *option[lpModel]
	exact, integer *bool
	export, out    *string
	plot           plotFlag
	time           timeFlag
	json           *bool
}

func newLPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lp [LAYOUT] --region REGION",
		Short: "Solve or export the linear program of one region or case",
		Long: `Lp builds the linear program of one region and solves it with Clp. It prints the
value, and the whole-number bound that the rounded duals prove, with a checked
certificate. The bound is only for games that stay inside the region.

Without a layout it is the published program for a budget, 36 unless --budget
says otherwise. With a layout it knows the start, and under standard rules which
line adds each dot.

--model strips builds the strip relaxation of one case instead: the connected
drawings within the budget whose bounding box is exactly WxH, with any corner
cuts, or with those of WxH:a,b,c,d, each a number or LO..HI. The bound is only for
that case. This program is far larger, so Clp finishes only small boxes;
"kreski bound --case" takes any.

--export writes the program for another solver, and needs no Clp. The program is
then solved only if --out or --plot asks for that. An MPS file minimises the
negated number of lines.

Clp is looked for in the usual places, or in the file that KRESKI_CLP names.`,
		Example: `  kreski lp --region 20x20 --exact-budget
  kreski lp --region 31x31:8,12,8,12 --plot dots.svg
  kreski lp square4 --region 8x8 --export square4.lp --integer
  kreski lp --model strips --region 7x7:1,1,1,1 --budget 16`,
	}
	c := lpCommand{
		problem: addProblemFlags(cmd),
		model:   addOption(cmd, "model", "NAME", "region or strips (default region)", parseLPModel, string(regionModel), string(stripsModel)),
		exact:   cmd.Flags().Bool("exact-budget", false, "make dots less lines equal the budget, as published"),
		integer: cmd.Flags().Bool("integer", false, "export the integer program"),
		export:  cmd.Flags().String("export", "", "write the program to a `FILE` that ends in .mps or .lp"),
		out:     cmd.Flags().String("out", "", "the certificate's `FILE` (default named after the claim and the bound)"),
		plot:    addPlotFlag(cmd, "the fractional dots"),
		time:    addTimeFlag(cmd, 0),
		json:    addJSONFlag(cmd),
	}
	addCacheFlag(cmd)
	cmd.RunE = c.run
	return cmd
}

func (c lpCommand) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	claim, err := c.claim(args)
	if err != nil {
		return err
	}
	solving := *c.export == "" || *c.out != "" || *c.plot.path != ""
	k := newKeeper(cmd)
	file, err := c.reserve(k, solving)
	if err != nil {
		return err
	}
	result := lpResult{Claim: claim, Status: lpExported, Dots: programPoints(claim), Export: *c.export}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	if *c.export != "" {
		opts := lp.ExportOptions{Format: exportFormat(*c.export), Integer: *c.integer}
		if err := k.Write(*c.export, func(w io.Writer) error { return exportProgram(ctx, w, claim, opts) }); err != nil {
			return err
		}
	}
	var solution lpSolution
	if solving {
		var held *keep.Certificate
		if solution, held, err = c.solve(ctx, cmd, file, &result); err != nil {
			return err
		}
		defer func() { _ = held.Close() }() // it has been saved, if there was room
		result.Certificate, err = file.Save(cmd.Context(), held)
	}
	result.Seconds = seconds(start)
	if err := errors.Join(err, c.report(cmd, result)); err != nil {
		return err
	}
	switch {
	case result.Status == lpUnfinished:
		return noAnswer(errReported)
	case solution.feasible:
		return c.plot.draw(heatMap(claim, solution))
	case *c.plot.path != "":
		warnf(cmd, "there is no solution to draw in %s", *c.plot.path)
	}
	return nil
}

func (c lpCommand) claim(args []string) (model.Claim, error) {
	if !c.problem.cmd.Flags().Changed("region") {
		return model.Claim{}, errors.New("a linear program needs a region, such as --region 10x10")
	}
	if budget := c.problem.budget; len(args) == 0 && !budget.given {
		if rules := c.problem.rules; rules.given && rules.value != model.Borrow {
			return model.Claim{}, fmt.Errorf("%v rules need a layout, such as cross", rules.value)
		}
		budget.value, budget.given = defaultLPBudget, true
	}
	if c.model.value == stripsModel {
		return c.caseClaim(args)
	}
	claim, err := c.problem.resolve(args)
	if err == nil && *c.exact && claim.Rules != model.Borrow {
		err = errors.New("--exact-budget needs borrowing rules: leave out the layout, or add --rules borrow")
	}
	claim.ExactBudget = *c.exact
	return claim, err
}

// reserve finds a bad file name before the work, and not after it.
func (c lpCommand) reserve(k *keep.Keeper, solving bool) (*keep.ProofFile, error) {
	var err error
	switch format := exportFormat(*c.export); {
	case *c.export == "" && *c.integer:
		err = errors.New("--integer says what to export, so it needs --export; \"kreski bound --region\" does the branching here")
	case *c.export == "":
	case format != lp.FormatMPS && format != lp.FormatLP:
		err = fmt.Errorf("--export: %q must end in .mps or .lp", *c.export)
	default:
		err = k.Reserve("--export", *c.export)
	}
	if err != nil || !solving {
		return nil, err
	}
	file, err := k.Proof("--out", *c.out)
	return file, cmp.Or(err, c.plot.probe(k))
}

func exportFormat(path string) lp.ExportFormat {
	return lp.ExportFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// solve fills in the result, with a bound only once the checker has accepted it.
func (c lpCommand) solve(ctx context.Context, cmd *cobra.Command, file *keep.ProofFile, result *lpResult) (lpSolution, *keep.Certificate, error) {
	done := progress.Watch(cmd.ErrOrStderr(), "solving the linear program", func() float64 { return progress.Unknown })
	solution, err := solveProgram(ctx, result.Claim)
	done()
	switch {
	case stopped(err):
		result.Status = lpUnfinished
	case err != nil:
		return solution, nil, err
	case solution.feasible:
		const digits = 1e6 // Clp's tolerances leave no more
		value := math.Round(solution.value*digits) / digits
		result.Status, result.Value = lpOptimal, &value
	default:
		result.Status = lpInfeasible
	}
	// One leaf is quick to check, and is worth having after an interruption.
	held, err := file.Take(context.WithoutCancel(ctx), solution.writeCertificate)
	if err == nil {
		result.upperKeys, result.Statement = upperKeysOf(held.Proof()), held.Proof().Statement()
	}
	return solution, held, err
}

func (c lpCommand) report(cmd *cobra.Command, r lpResult) error {
	if *c.json {
		return printJSON(cmd, r)
	}
	out := cmd.OutOrStdout()
	if r.Export != "" {
		note := ""
		if exportFormat(r.Export) == lp.FormatMPS {
			note = " (it minimises the negated number of lines)"
		}
		fmt.Fprintf(out, "exported: %s%s\n", printable(r.Export), note)
	}
	switch r.Status {
	case lpExported:
		return nil
	case lpOptimal:
		fmt.Fprintf(out, "value: %.4f, over %d points\n", *r.Value, r.Dots)
	case lpInfeasible:
		fmt.Fprintln(out, "value: none, since not even a fractional drawing fits")
	case lpUnfinished:
		fmt.Fprintln(out, "value: unknown, since the solve was stopped; a finished one may prove less")
	}
	fmt.Fprintf(out, "verified: %s\n", r.Statement)
	if r.Certificate != "" {
		fmt.Fprintf(out, "certificate: %s\n", printable(r.Certificate))
	}
	return nil
}

func heatMap(claim model.Claim, solution lpSolution) picture.Heat {
	family := describeFamily(claim)
	if claim.ExactBudget {
		family += " exactly"
	}
	return picture.Heat{
		Title:   fmt.Sprintf("Fractional dots at the value %.4f", solution.value),
		Caption: fmt.Sprintf("%s, only %s", family, programScope(claim)),
		Values:  solution.dots,
		Start:   claim.Start,
	}
}
