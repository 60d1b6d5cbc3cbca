package tree

import (
	"context"
	"errors"
	"io"
	"math"
	"time"

	"kreski/certificates"
	"kreski/lp/internal/kernel"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

// Status is how far a prover has got.
type Status struct {
	Bound, Goal int
	Fraction    float64
	Leaves      int64
}

// Prover lowers the bound of the proof in a work folder.
type Prover struct {
	claim   model.Claim
	folder  *workdir.Folder
	workers []*worker
	report  func(Status)
	pace    pace
	// roots are the claim's boxes. By their room alone, they are a proof of rootBound.
	roots     []strips.Case
	rootBound int
}

// New returns a prover that calls report now and then, from one goroutine at a time.
func New(claim model.Claim, folder *workdir.Folder, k kernel.Kernel, threads int, report func(Status)) *Prover {
	p := &Prover{claim: claim, folder: folder, report: report, roots: strips.Roots(claim)}
	for range threads {
		p.workers = append(p.workers, &worker{claim: claim, solver: strips.NewSolver(claim, k)})
	}
	for _, root := range p.roots {
		p.rootBound = max(p.rootBound, root.Width*root.Height)
	}
	if claim.Case != nil {
		p.rootBound = p.roots[0].Room()
	}
	return p
}

// Bound is what the last whole proof establishes. A shard has none until it has finished a pass.
func (p *Prover) Bound() int {
	switch {
	case p.folder.Whole != nil:
		return p.folder.Whole.Tally().Bound
	case p.folder.Partial():
		return math.MaxInt32
	}
	return p.rootBound
}

// Iterations counts the gradient steps taken, as a measure of work.
func (p *Prover) Iterations() (n int64) {
	for _, w := range p.workers {
		n += w.solver.Iterations
	}
	return n
}

func (p *Prover) solved() (n int64) {
	for _, w := range p.workers {
		n += w.solver.Cases
	}
	return n
}

// Lower runs passes until the bound is at most floor, or an error says why not. A
// floor that is a target is approached in long strides. If ctx has a deadline,
// Lower leaves time to check the proof.
func (p *Prover) Lower(ctx context.Context, floor int, isTarget bool) error {
	growth, aim := 3.0, max(floor, typical(p.claim)*7/8)
	if isTarget {
		growth, aim = 8, floor
	}
	p.pace = pace{claim: p.claim, roots: int64(len(p.roots))}
	p.pace.observe(p.Bound(), p.Leaves(), 0, 0)
	var short error
	for before := p.Bound(); before > floor; before = p.Bound() {
		goal := p.pace.next(growth, p.timeLeft(ctx, workdir.Tally{}))
		switch {
		case p.folder.Pass.Tally().Leaves > 0:
			goal = min(p.folder.Goal(), before-1)
		case isTarget && p.claim.Case != nil:
			goal = floor
		case isTarget && before <= p.pace.first() && 2*(goal-floor) < before-goal:
			goal = floor // a pass that stopped just short would have to be done twice
		}
		goal = max(goal, floor)
		started, solved := time.Now(), p.solved()
		err := p.pass(ctx, strips.Goal{Bound: goal, Aim: min(aim, goal)}, p.wholeFeed())
		if stuck, ok := errors.AsType[*StuckError](err); ok {
			// The goal was too low. The pass can still finish at that case's bound.
			floor, aim, short = stuck.lines, stuck.lines, err
			continue
		} else if err != nil {
			return err
		}
		p.pace.observe(p.Bound(), p.Leaves(), time.Since(started), p.solved()-solved)
	}
	return short
}

func (p *Prover) wholeFeed() feed {
	if p.folder.Whole == nil {
		return feedCases(p.roots)
	}
	return feedLog(p.folder.Whole)
}

// pass runs or resumes one pass, and makes its output the whole proof.
func (p *Prover) pass(ctx context.Context, goal strips.Goal, input feed) error {
	if err := p.folder.SetGoal(goal.Bound); err != nil {
		return err
	}
	current := &pass{aim: goal.Aim, out: p.folder.Pass, next: input}
	current.bound.Store(int64(goal.Bound))
	if err := current.recall(ctx); err != nil {
		return err
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	result := make(chan error)
	go func() { result <- current.run(running, p.workers) }()
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			written := current.out.Tally()
			left := p.timeLeft(ctx, written)
			if left <= 0 {
				stop(context.DeadlineExceeded)
			}
			relaxed := p.pace.relax(goal.Bound, current.fraction(), left)
			current.bound.Store(int64(max(relaxed, current.goal().Bound)))
			p.report(Status{p.Bound(), current.goal().Bound, min(current.fraction(), 0.999), written.Leaves})
		case err := <-result:
			if err == nil {
				err = p.folder.Promote()
			}
			if err == nil {
				p.report(Status{p.Bound(), goal.Bound, 1, p.folder.Whole.Tally().Leaves})
			}
			return err
		}
	}
}

// checkCost is the time to write and check a leaf, over the time to evaluate it here.
const checkCost = 5

// timeLeft is the time to the deadline, less what it takes to check the larger of
// the whole proof and the one being written.
func (p *Prover) timeLeft(ctx context.Context, written workdir.Tally) time.Duration {
	deadline, limited := ctx.Deadline()
	if !limited {
		return math.MaxInt64
	}
	if p.folder.Partial() { // the merge checks it
		return time.Until(deadline)
	}
	points, perPoint := written.Points, 0.0
	if p.folder.Whole != nil {
		points = max(points, p.folder.Whole.Tally().Points)
	}
	for _, w := range p.workers {
		perPoint = max(perPoint, w.solver.ExactTimePerPoint())
	}
	return time.Until(deadline) - time.Duration(checkCost*perPoint*float64(points)/float64(len(p.workers)))
}

// Write writes the last whole proof as a certificate.
func (p *Prover) Write(w io.Writer, header certificates.Header) error {
	out, err := certificates.NewWriter(w, header)
	if err != nil {
		return err
	}
	if p.folder.Whole != nil {
		err = eachRecord(context.Background(), p.folder.Whole, func(r workdir.Record) error { return out.Write(r.Frame) })
	} else {
		err = p.writeRoots(out)
	}
	if err != nil {
		return err
	}
	return out.Close()
}

func (p *Prover) writeRoots(out *certificates.Writer) error {
	var leaves certificates.LeafWriter
	for _, root := range p.roots {
		leaves.Reset(root.Box)
		err := leaves.Add(certificates.Leaf{})
		frame, packing := leaves.Frame()
		if err := errors.Join(err, packing, out.Write(frame)); err != nil {
			return err
		}
	}
	return nil
}
