package check

import (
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
	boxes []certificates.Box
	moves *stripMoves

	mutex  sync.Mutex // guards the rest
	cover  certificates.Cover
	leaves int64
}

func verifyStrips(ctx context.Context, file *certificates.Reader, threads int) (int64, error) {
	claim := file.Header.Claim
	boxes, err := stripBoxes(claim)
	if err != nil {
		return 0, err
	}
	p := &stripProof{claim: claim, bound: file.Header.Bound, boxes: boxes, moves: newStripMoves(claim.Variant)}
	if err := p.closeFrames(ctx, file, min(threads, maxStripThreads)); err != nil {
		return 0, err
	}
	for _, box := range boxes {
		if root := p.cover.Root(box); !root.Closed() {
			return 0, fmt.Errorf("%s: no leaf covers it", describeCase(box, root.Gap()))
		}
	}
	return p.leaves, nil
}

// stripBoxes lists the boxes that have to be closed.
//
// Sliding the parts of a drawing together keeps its dots and lines, so it may be
// taken to be connected, and transposed so that W >= H. A run of k dots with m
// lines has k - 4m >= 1, and over all runs these add up to 4(dots - lines) <= 4B.
// A connected drawing has a run on W columns, H rows and at least W+1 diagonals.
// So 2W + H < 4B.
func stripBoxes(claim model.Claim) ([]certificates.Box, error) {
	switch {
	case claim.Variant.Length() != 5:
		return nil, errors.New("a strip proof needs lines of five dots")
	case claim.Rules != model.Borrow || claim.Region != nil || claim.ExactBudget:
		return nil, errors.New("a strip proof is about a budget, and not about a start, a region or an exact budget")
	case claim.Budget > certificates.MaxStripBudget:
		return nil, fmt.Errorf("the budget is %d, and the limit for a strip proof is %d", claim.Budget, certificates.MaxStripBudget)
	case claim.Case != nil:
		return []certificates.Box{{Width: claim.Case.Width, Height: claim.Case.Height}}, claim.Case.Validate()
	}
	var boxes []certificates.Box
	for w := 1; 2*w+1 < 4*claim.Budget; w++ {
		for h := 1; h <= w && 2*w+h < 4*claim.Budget; h++ {
			boxes = append(boxes, certificates.Box{Width: w, Height: h})
		}
	}
	return boxes, nil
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
	if !slices.Contains(p.boxes, leaves.Box) {
		return fmt.Errorf("the box %v is not one of the claim's", leaves.Box)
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
