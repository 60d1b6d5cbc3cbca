package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"kreski/certificates"
	"kreski/model"
)

// The strip proof is argued in docs/proof.md. This file lists the boxes and sees
// that leaves cover them; stripcase.go, stripmodel.go and stripwalk.go close one leaf.

// maxStripThreads bounds the frames, and so the memory, held at once.
const maxStripThreads = 64

type stripProof struct {
	claim model.Claim
	bound int
	moves *stripMoves

	mutex  sync.Mutex // guards the rest
	cover  certificates.Cover
	leaves int64
}

func verifyStrips(ctx context.Context, file *certificates.Reader, threads int) (int64, error) {
	claim := file.Header.Claim
	if err := validateStripClaim(claim); err != nil {
		return 0, err
	}
	p := &stripProof{claim: claim, bound: file.Header.Bound, moves: newStripMoves(claim.Variant)}
	if err := p.closeFrames(ctx, file, min(threads, maxStripThreads)); err != nil {
		// A caller's own cause for stopping must not read as a fault in the proof.
		return 0, cmp.Or(ctx.Err(), err)
	}
	if err := p.coverage(); err != nil {
		return 0, gapError{err}
	}
	return p.leaves, nil
}

// A gapError is a fault in coverage alone.
type gapError struct{ error }

func validateStripClaim(claim model.Claim) error {
	switch {
	case claim.Variant.Length() != 5:
		return errors.New("a strip proof needs lines of five dots")
	case claim.Rules != model.Borrow || claim.Region != nil || claim.ExactBudget:
		return errors.New("a strip proof is about a budget, and not about a start, a region or an exact budget")
	case claim.Budget > certificates.MaxStripBudget:
		return fmt.Errorf("the budget is %d, and the limit for a strip proof is %d", claim.Budget, certificates.MaxStripBudget)
	case claim.Case != nil:
		return claim.Case.Validate()
	}
	return nil
}

// drawingSizes lists the bounding boxes that the proof has to cover.
//
// Sliding the parts of a drawing together keeps its dots and lines, so it may be
// taken to be connected, and transposed so that W >= H. A run of k dots with m
// lines has k - 4m >= 1, and over all runs these add up to 4(dots - lines) <= 4B.
// A connected drawing has a run on W columns, H rows and at least W+1 diagonals.
// So 2W + H < 4B.
func drawingSizes(claim model.Claim) [][2]int {
	if claim.Case != nil {
		return [][2]int{{claim.Case.Width, claim.Case.Height}}
	}
	var sizes [][2]int
	for w := 1; 2*w+1 < 4*claim.Budget; w++ {
		for h := 1; h <= w && 2*w+h < 4*claim.Budget; h++ {
			sizes = append(sizes, [2]int{w, h})
		}
	}
	return sizes
}

// coverage requires every box to be closed, and every size of drawing to be in one.
// A drawing that is up to 2*Margin smaller than a box each way can be centred in
// it, and then comes within Margin of every side.
func (p *stripProof) coverage() error {
	boxes := p.cover.Boxes()
	for _, box := range boxes {
		if root := p.cover.Root(box); !root.Closed() {
			return fmt.Errorf("%s: no leaf covers it", describeCase(box, root.Gap()))
		}
	}
	for _, size := range drawingSizes(p.claim) {
		holds := func(box certificates.Box) bool {
			spareX, spareY := box.Width-size[0], box.Height-size[1]
			return min(spareX, spareY) >= 0 && max(spareX, spareY) <= 2*box.Margin
		}
		if !slices.ContainsFunc(boxes, holds) {
			return fmt.Errorf("no box covers the drawings of %d x %d points", size[0], size[1])
		}
	}
	return nil
}

// admits reports whether a box is within the limits, and the claim's own if it has a case.
func (p *stripProof) admits(box certificates.Box) bool {
	if c := p.claim.Case; c != nil {
		return box == certificates.Box{Width: c.Width, Height: c.Height}
	}
	return 1 <= box.Height && box.Height <= box.Width && box.Width <= certificates.MaxBoxSide &&
		0 <= box.Margin && box.Margin <= certificates.MaxMargin
}

// closeFrames returns nil only if the file was read to its end and every leaf closed.
func (p *stripProof) closeFrames(ctx context.Context, file *certificates.Reader, threads int) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	frames := make(chan certificates.Frame)
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			var m stripModel
			for frame := range frames {
				if err := p.closeFrame(ctx, frame, &m); err != nil {
					fail(err)
				}
			}
		})
	}
	for ctx.Err() == nil {
		frame, err := file.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			fail(err)
			break
		}
		frames <- frame
	}
	close(frames)
	workers.Wait()
	return context.Cause(ctx)
}

func (p *stripProof) closeFrame(ctx context.Context, frame certificates.Frame, m *stripModel) error {
	leaves, err := certificates.NewLeafReader(frame)
	if err != nil {
		return err
	}
	if !p.admits(leaves.Box) {
		return fmt.Errorf("the box %v is not the claim's, or is past the limits", leaves.Box)
	}
	for leaves.More() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		leaf, err := leaves.Next()
		if err != nil {
			return fmt.Errorf("box %v: %w", leaves.Box, err)
		}
		if err := p.closeLeaf(leaves.Box, leaf, m); err != nil {
			return fmt.Errorf("%s: %w", describeCase(leaves.Box, leaf.Path), err)
		}
	}
	return nil
}

// closeLeaf is the only place where a case comes to count as closed.
func (p *stripProof) closeLeaf(box certificates.Box, leaf certificates.Leaf, m *stripModel) error {
	c, err := deriveCase(box, p.claim.Case, leaf.Path)
	if err != nil {
		return err
	}
	most := c.room()
	if leaf.Step != 0 {
		if err := m.load(c, leaf); err != nil {
			return err
		}
		most = min(most, m.bound(c, p.moves, leaf, p.claim.Budget))
	}
	if most > int64(p.bound) {
		return fmt.Errorf("its leaf allows %d lines, and the claim is %d", most, p.bound)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.leaves++
	return p.cover.Close(box, leaf.Path)
}
