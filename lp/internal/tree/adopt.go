package tree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

// Adopt makes a certificate the whole proof, if it is better than the one in the
// folder and than any pass under way. It works out each leaf's bound anew, so that the
// next pass can tell which to re-open.
func (p *Prover) Adopt(ctx context.Context, file *certificates.Reader) error {
	if err := fits(p.claim, file.Header); err != nil {
		return err
	}
	if file.Header.Bound >= p.Bound() || p.folder.Pass.Tally().Leaves > 0 && p.folder.Goal() < file.Header.Bound {
		return nil
	}
	return p.folder.Replace(func(out *workdir.Log) error {
		var cover certificates.Cover
		err := each(ctx, file.Next, func(frame certificates.Frame) error {
			record := workdir.Record{Frame: frame}
			err := frame.EachLeaf(func(box certificates.Box, leaf certificates.Leaf) error {
				bound, err := p.workers[0].solver.Evaluate(box, leaf)
				if err == nil && bound > file.Header.Bound {
					err = fmt.Errorf("a leaf of the box %v allows %d lines, and it claims %d", box, bound, file.Header.Bound)
				}
				record.Box = box
				record.Add(tallyOf(box, leaf, bound))
				return cmp.Or(err, cover.Close(box, leaf.Path))
			})
			if err != nil {
				return err
			}
			return out.Append(record)
		})
		if err != nil {
			return err
		}
		return coversRoots(p.claim, &cover)
	})
}

func fits(claim model.Claim, h certificates.Header) error {
	if h.Method != certificates.Strips || h.Part != nil || !reflect.DeepEqual(h.Claim, claim) {
		return errors.New("it is not a whole strip proof for the same variant, budget and case")
	}
	return nil
}

func coversRoots(claim model.Claim, cover *certificates.Cover) error {
	for _, root := range strips.Roots(claim) {
		if !cover.Root(root.Box).Closed() {
			return fmt.Errorf("it does not cover the box %v", root.Box)
		}
	}
	return nil
}
