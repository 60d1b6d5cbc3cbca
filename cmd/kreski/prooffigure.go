package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/picture"
	"kreski/engine/check"
	"kreski/model"
)

// proofFigure verifies a certificate, and shows its boxes, or else the start and the
// region that it is about. Whatever the title, the caption is the checker's statement.
func proofFigure(ctx context.Context, in io.Reader, title string) (picture.Figure, error) {
	// The leaves are counted in the very bytes that are checked, in one reading.
	copied, copier := io.Pipe()
	var leaves map[certificates.Box]int64
	var countErr error
	var counter sync.WaitGroup
	counter.Go(func() {
		leaves, countErr = countLeaves(copied)
		_, _ = io.Copy(io.Discard, copied)
	})
	proof, err := check.Certificate(ctx, io.TeeReader(in, copier), check.Options{})
	_ = copier.Close()
	counter.Wait()
	if err = cmp.Or(err, countErr); err != nil {
		return nil, err
	}

	caption := "Verified: " + proof.Statement() + "."
	if len(leaves) > 0 {
		boxes := picture.Boxes{Title: cmp.Or(title, fmt.Sprintf("A proof by strips (boxes: %d, leaves: %d)", len(leaves), proof.Leaves)), Caption: caption}
		for _, box := range slices.SortedFunc(maps.Keys(leaves), func(a, b certificates.Box) int { return cmp.Or(a.Width-b.Width, a.Height-b.Height) }) {
			boxes.Boxes = append(boxes.Boxes, picture.Box{Width: box.Width, Height: box.Height, Margin: box.Margin, Leaves: leaves[box]})
		}
		return boxes, nil
	}
	method := string(proof.Method)
	if proof.Method == certificates.RegionLP {
		method = "linear programming"
	}
	start := model.Game{Start: proof.Claim.Start, Notes: model.Notes{Title: cmp.Or(title, "A proof by "+method)}}
	return picture.Board{Game: start, Region: proof.Claim.Region, Caption: caption}, nil
}

// countLeaves returns the leaves of each box of a strip proof, and nothing for another proof.
func countLeaves(in io.Reader) (map[certificates.Box]int64, error) {
	file, err := certificates.NewReader(in)
	if err != nil || file.Header.Method != certificates.Strips {
		return nil, err
	}
	counts := map[certificates.Box]int64{}
	for {
		frame, err := file.Next()
		if errors.Is(err, io.EOF) {
			return counts, nil
		} else if err != nil {
			return nil, err
		}
		err = frame.EachLeaf(func(box certificates.Box, _ certificates.Leaf) error {
			counts[box]++
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
}
