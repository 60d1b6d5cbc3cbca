package assess

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kreski/certificates"
	"kreski/engine"
	"kreski/lp"
	"kreski/model"
)

// A method is one way to an upper bound. docs/architecture.md says how to add one.
type method struct {
	name certificates.Method
	// proves returns the claim that its proof would be about, which may be a wider one,
	// or says why it does not apply. A pastLimit says that only a limit is in the way.
	proves func(model.Claim) (model.Claim, error)
	// expect says what it should reach in the time. Alone says that no other method
	// that applies is sure to give a bound.
	// With a target and no deadline, the answer must not depend on the machine.
	expect func(r *run, ctx context.Context, alone bool) (outlook, error)
	// prove offers the run what it finds, and says why it fell short of the goal, if it did.
	prove func(r *run, ctx context.Context, j job) (short string, err error)
	// visit counts the positions. It is nil for a method that visits none.
	visit solver
	// anytime says that it has a proof whenever it is stopped, and can use any amount of time.
	anytime bool
	// rough says that it can be hurried into a first bound. Only the first such that a run allows is.
	rough bool
	// resumes says that it keeps its work in a folder, and goes on from an earlier proof of
	// its claim. folder is the place for that within Options.WorkDir.
	resumes bool
	folder  string
	// shard does one part of a proof. It is nil for a method that has no parts.
	shard func(ctx context.Context, proved model.Claim, index, count int, opts lp.StripOptions) (*lp.StripProof, error)
}

// methods is the one table of them. Of two that promise the same, the earlier goes first.
func methods() []method {
	return []method{
		{name: certificates.Exhaustion, proves: exhaustionProves, expect: (*run).expectExhaustion, prove: (*run).proveByExhaustion, visit: engine.Solve},
		{name: certificates.Sum, proves: sumProves, expect: (*run).expectSum, prove: (*run).proveBySum, visit: engine.SolveSum},
		{name: certificates.RegionLP, proves: regionProves, expect: (*run).expectRegion, prove: (*run).proveRegion, anytime: true},
		{
			name: certificates.Strips, proves: stripsProves, expect: (*run).expectStrips, prove: stripProver(lp.ProveStrips),
			anytime: true, rough: true, resumes: true, shard: lp.ProveShard,
		},
		{
			name: certificates.Start, proves: startProves, expect: (*run).expectStart, prove: stripProver(lp.ProveStart),
			anytime: true, rough: true, resumes: true, folder: "start", shard: lp.ProveShard,
		},
	}
}

// An outlook is a method's guess, which only decides what is worth trying.
type outlook struct {
	// bound is what it should reach, or 0 for the truth, and seconds is how long that takes.
	bound   int
	seconds float64
	// gain says how its bound falls with time: as the time to the power of -gain. unsure
	// says that a trial must tell whether it does better than the next method.
	gain   float64
	unsure bool
	// positions is the size of a method that counts them.
	positions float64
	// instead, if not nil, is a narrower claim to prove, since that of proves could not meet the target.
	instead *model.Claim
	// whyNot, if not empty, says that it is not worth trying, as in "it needs about 25 s".
	whyNot string
	// moot says that it has nothing to offer for this claim, which needs no word.
	moot bool
}

// pastLimit is the error for a claim of the right kind that a method still cannot bound.
type pastLimit struct{ error }

func (e pastLimit) Unwrap() error { return e.error }

// ErrNoMethod marks the error for a claim that is past the limits of the method asked for.
var ErrNoMethod = errors.New("no method gives a bound")

func (pastLimit) Is(target error) bool { return target == ErrNoMethod }

// Methods lists the kinds of proof that Bound can find.
func Methods() []certificates.Method {
	var names []certificates.Method
	for _, m := range methods() {
		names = append(names, m.name)
	}
	return names
}

func methodNamed(name certificates.Method) (method, error) {
	if at := slices.Index(Methods(), name); at >= 0 {
		return methods()[at], nil
	}
	var words []string
	for _, known := range Methods() {
		words = append(words, string(known))
	}
	last := len(words) - 1
	return method{}, fmt.Errorf("unknown method %q: use %s or %s", name, strings.Join(words[:last], ", "), words[last])
}

// ParseMethod reads the name of one of Methods.
func ParseMethod(text string) (certificates.Method, error) {
	m, err := methodNamed(certificates.Method(text))
	return m.name, err
}

// Proves returns the claim that a method's proof for this one would be about, which may
// be wider, or says why the method does not apply.
func Proves(name certificates.Method, claim model.Claim) (model.Claim, error) {
	m, err := methodNamed(name)
	if err != nil {
		return claim, err
	}
	return m.proves(claim)
}
