package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"kreski/lp"
	"kreski/model"
)

// lpModel is which linear program the lp command builds.
type lpModel string

const (
	regionModel lpModel = "region"
	stripsModel lpModel = "strips"
)

func parseLPModel(text string) (lpModel, error) {
	if m := lpModel(text); m == regionModel || m == stripsModel {
		return m, nil
	}
	return "", fmt.Errorf("use %s or %s", regionModel, stripsModel)
}

// lpSolution is what the solutions of the two models have in common.
type lpSolution struct {
	feasible         bool
	value            float64
	dots             map[model.Point]float64
	writeCertificate func(io.Writer) error
}

func solveProgram(ctx context.Context, claim model.Claim) (lpSolution, error) {
	if claim.Case != nil {
		s, err := lp.SolveCase(ctx, claim)
		return lpSolution{s.Feasible, s.Value, s.Dots, s.Proof.WriteCertificate}, err
	}
	s, err := lp.SolveRegion(ctx, claim)
	return lpSolution{s.Feasible, s.Value, s.Dots, s.Proof.WriteCertificate}, err
}

// exportProgram writes through a pipe, so that it can stop even while a large program is being built.
func exportProgram(ctx context.Context, w io.Writer, claim model.Claim, opts lp.ExportOptions) error {
	export := lp.ExportRegion
	if claim.Case != nil {
		export = lp.ExportCase
	}
	exported, exporter := io.Pipe()
	defer func() { _ = exported.Close() }()
	defer context.AfterFunc(ctx, func() { exporter.CloseWithError(ctx.Err()) })()
	go func() { exporter.CloseWithError(export(exporter, claim, opts)) }()
	_, err := io.Copy(w, exported)
	return cmp.Or(err, ctx.Err())
}

// programPoints is the number of points that may hold a dot.
func programPoints(claim model.Claim) int {
	if claim.Case == nil {
		return len(claim.Region.Points())
	}
	octagon, err := model.Octagon(claim.Case.Width, claim.Case.Height, claim.Case.Lo)
	if err != nil {
		return 0 // the cuts leave nothing
	}
	return len(octagon.Points())
}

// programScope words what a program is confined to.
func programScope(claim model.Claim) string {
	switch c := claim.Case; {
	case c == nil:
		return fmt.Sprintf("inside %v", claim.Region)
	case c.Lo == c.Hi:
		return fmt.Sprintf("with a box of %d x %d and the cuts %v", c.Width, c.Height, c.Lo)
	default:
		return fmt.Sprintf("with a box of %d x %d and cuts from %v to %v", c.Width, c.Height, c.Lo, c.Hi)
	}
}

// caseClaim reads --region as a case of the strip proof.
func (c lpCommand) caseClaim(args []string) (model.Claim, error) {
	switch {
	case *c.exact:
		return model.Claim{}, errors.New("--exact-budget cannot go with --model strips")
	case c.problem.at.given:
		return model.Claim{}, errors.New("--at cannot go with --model strips, whose box is always at 0,0")
	}
	claim, _, err := c.problem.start(args)
	if err != nil {
		return claim, err
	}
	if claim.Rules != model.Borrow {
		return claim, errors.New("--model strips sees only a budget: leave out the layout, or add --rules borrow")
	}
	one, err := parseCase(*c.problem.region)
	if err != nil {
		return claim, fmt.Errorf("--region with --model strips: %w", err)
	}
	claim.Case = &one
	return claim, claim.Validate()
}
