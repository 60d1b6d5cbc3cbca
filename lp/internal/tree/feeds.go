package tree

import (
	"context"
	"errors"
	"io"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
)

func feedCases(cases []strips.Case) feed {
	weight := 1 / float64(len(cases))
	return func() (batch, error) {
		if len(cases) == 0 {
			return batch{}, io.EOF
		}
		b := batch{bare: &cases[0], weight: weight}
		cases = cases[1:]
		return b, nil
	}
}

func feedLog(log *workdir.Log) feed {
	next, leaves := log.Records(), log.Tally().Leaves
	return func() (batch, error) {
		r, err := next()
		return batch{record: r, weight: float64(r.Leaves) / float64(leaves)}, err
	}
}

func eachRecord(ctx context.Context, log *workdir.Log, visit func(workdir.Record) error) error {
	return each(ctx, log.Records(), visit)
}

// each visits what next returns, up to io.EOF.
func each[T workdir.Record | certificates.Frame](ctx context.Context, next func() (T, error), visit func(T) error) error {
	for ctx.Err() == nil {
		item, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(item)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func tallyOf(box certificates.Box, leaf certificates.Leaf, bound int) workdir.Tally {
	t := workdir.Tally{Bound: bound, Leaves: 1}
	if leaf.Step != 0 {
		t.Points = int64(box.Width * box.Height)
	}
	return t
}
