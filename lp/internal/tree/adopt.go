package tree

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"kreski/certificates"
	"kreski/lp/internal/workdir"
)

// Adopt makes a certificate the whole proof, if it is better than the one in the
// folder and no pass is under way. It works out each leaf's bound anew, so that the
// next pass can tell which to re-open.
func (p *Prover) Adopt(ctx context.Context, file *certificates.Reader) error {
	if err := p.fits(file.Header); err != nil {
		return err
	}
	if file.Header.Bound >= p.Bound() || p.folder.Pass.Tally().Leaves > 0 && p.folder.Goal() < file.Header.Bound {
		return nil
	}
	// If we are killed, what is copied is a sound start for a pass with this goal on
	// the roots, but not on another tree.
	if err := errors.Join(p.folder.DropPass(), p.folder.DropWhole(), p.folder.SetGoal(file.Header.Bound)); err != nil {
		return err
	}
	var cover certificates.Cover
	err := each(ctx, file.Next, func(frame certificates.Frame) error {
		record := workdir.Record{Frame: frame}
		err := eachLeaf(frame, func(box certificates.Box, leaf certificates.Leaf) error {
			bound, err := p.workers[0].solver.Evaluate(box, leaf)
			record.Box = box
			record.Add(tallyOf(box, leaf, bound))
			return errors.Join(err, cover.Close(box, leaf.Path))
		})
		if err != nil {
			return err
		}
		return p.folder.Pass.Append(record)
	})
	for _, root := range p.roots {
		if err == nil && !cover.Root(root.Box).Closed() {
			err = fmt.Errorf("it does not cover the box %v", root.Box)
		}
	}
	if err != nil {
		return errors.Join(err, p.folder.DropPass())
	}
	return p.folder.Promote()
}

func (p *Prover) fits(h certificates.Header) error {
	if h.Method != certificates.Strips || h.Part != nil || !reflect.DeepEqual(h.Claim, p.claim) {
		return errors.New("it is not a whole strip proof for the same variant, budget and case")
	}
	return nil
}
