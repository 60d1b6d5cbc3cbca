package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"kreski/certificates"
	"kreski/model"
)

// verifyExhaustion visits every position of the claim's standard games. The
// certificate holds no proof, only the number of positions, which says how much
// work to expect and on which two enumerations must agree. walk.go has the argument.
func verifyExhaustion(ctx context.Context, file *certificates.Reader, threads int) (int64, error) {
	header := file.Header
	if header.Claim.Rules != model.Standard {
		return 0, fmt.Errorf("an exhaustion bounds only standard games, and the claim is about %v rules", header.Claim.Rules)
	}
	if !header.Claim.HasStart() {
		return 0, errors.New("an exhaustion plays from one start, and the claim is about any")
	}
	if _, err := file.Next(); err == nil {
		return 0, errors.New("an exhaustion has no frames")
	} else if !errors.Is(err, io.EOF) {
		return 0, err
	}
	positions, err := countPositions(ctx, header, threads)
	if err == nil && positions != header.Positions {
		err = fmt.Errorf("the certificate declares %d positions, and there are %d", header.Positions, positions)
	}
	return 0, err
}

// countPositions hands branches to the threads until none is left. Each branch
// that goes out comes back counted, or in parts that go out again.
func countPositions(ctx context.Context, header certificates.Header, threads int) (int64, error) {
	todo := make(chan branch)
	done := make(chan walked, threads)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(todo)
	for range threads {
		workers.Go(func() {
			w := walker{header: header}
			for b := range todo {
				done <- w.walk(b)
			}
		})
	}

	pending := []branch{firstBranch(header)}
	positions := int64(1) // the start
	for busy := 0; len(pending) > 0 || busy > 0; {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		// Newest first, so that pending stays as short as a depth-first stack.
		if last := len(pending) - 1; last >= 0 && busy < threads {
			todo <- pending[last]
			pending, busy = pending[:last], busy+1
			continue
		}
		result := <-done
		if result.err != nil {
			return 0, result.err
		}
		if positions += result.positions; positions > header.Positions {
			return 0, fmt.Errorf("there are more positions than the %d that the certificate declares", header.Positions)
		}
		pending, busy = append(pending, result.rest...), busy-1
	}
	return positions, nil
}
