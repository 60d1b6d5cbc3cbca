package lp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"kreski/certificates"
	"kreski/internal/cores"
	"kreski/lp/internal/strip/grow"
	"kreski/lp/internal/strip/lanes"
	"kreski/lp/internal/strip/workdir"
	"kreski/model"
)

// ErrNoStrips is the error for a variant with lines of four.
var ErrNoStrips = errors.New("the strip method gives no bound for lines of four dots: " +
	"a long run of dots then costs nothing, so no budget limits the size of a drawing")

// Kernels lists the names of the kernels that this processor can run, fastest first.
func Kernels() []string {
	var names []string
	for _, k := range lanes.Available() {
		names = append(names, k.Name)
	}
	return names
}

// StripOptions steer ProveStrips, ProveStart and ProveShard.
type StripOptions struct {
	// Target is the bound to prove. Nil lowers the bound until the context ends.
	Target *int
	// Floor is a known lower bound. Without a target, the prover stops there.
	Floor int
	// Threads is the number of cores to use. Zero means all.
	Threads int
	// Kernel is one of Kernels, or "" or "auto" for the fastest.
	Kernel string
	// WorkDir keeps the work, so that a later run continues from it. Empty uses a
	// temporary folder.
	WorkDir string
	// From is the path of a certificate for the same claim, if any. It is the proof
	// until the prover has a better one.
	From string
	// Stream, in a run with a target, is called once to read the certificate while it is
	// being made. The reader gives the bytes of WriteCertificate, or fails if the run
	// ends with another certificate. The prover returns only after Stream has.
	Stream func(io.Reader)
	// Progress is called now and then, from one goroutine at a time.
	Progress func(StripProgress)
}

// StripProgress is how far the prover has got. None of it has been checked.
type StripProgress struct {
	// Bound is that of the last whole proof, and Goal that of the one being made.
	Bound, Goal int
	// Fraction is a rough measure of how much of that is done, and Leaves counts its leaves.
	Fraction float64
	Leaves   int64
	// Left estimates the time that it still needs. Bytes is its size so far, and
	// FinalBytes an estimate of that at the end. An estimate is zero until there is one.
	Left              time.Duration
	Bytes, FinalBytes int64
}

// StripProof is a proof on disk. Close it when done.
type StripProof struct {
	header certificates.Header
	prover *grow.Prover
	folder *workdir.Folder
	stop   string
	stuck  bool
	game   *model.Game
}

// ProveStrips bounds the drawings of a budget claim, or of one case of it, or the
// standard games from any start of so many dots.
//
// The end of the context is no error: the best whole proof so far is returned. If
// the context has a deadline, the prover stops early enough for that proof to be
// written and checked by then. The proof of a target depends on nothing but the claim
// and the target.
func ProveStrips(ctx context.Context, claim model.Claim, opts StripOptions) (*StripProof, error) {
	if claim.HasStart() && claim.Variant.Length() == 5 {
		return nil, errors.New("the strip method takes a budget, and no start, region or exact budget")
	}
	return prove(ctx, claim, opts)
}

// ProveStart bounds the standard or bonus games from a start, as ProveStrips does a budget's.
func ProveStart(ctx context.Context, claim model.Claim, opts StripOptions) (*StripProof, error) {
	if !claim.HasStart() || claim.Budget == 0 {
		return nil, errors.New("the start method takes a start of at least one dot, under standard or bonus rules")
	}
	return prove(ctx, claim, opts)
}

func prove(ctx context.Context, claim model.Claim, opts StripOptions) (*StripProof, error) {
	proof, err := newStripProof(claim, opts)
	if err == nil {
		err = proof.open(claim, nil, opts.WorkDir)
	}
	if err != nil {
		return nil, err
	}
	if opts.Target != nil && opts.Stream != nil {
		proof.prover.Stream(*opts.Target, opts.Stream)
	}
	if opts.From != "" {
		err = withCertificate(opts.From, func(file *certificates.Reader) error { return proof.prover.Adopt(ctx, file) })
	}
	if err == nil && opts.Target != nil {
		err = proof.prover.Reach(ctx, *opts.Target)
	} else if err == nil {
		err = proof.prover.Lower(ctx, max(0, opts.Floor))
	}
	proof.prover.EndStream()
	return proof.ended(err)
}

func newStripProof(claim model.Claim, opts StripOptions) (*StripProof, error) {
	if err := validateStrips(claim); err != nil {
		return nil, err
	}
	if opts.Target != nil && *opts.Target < 0 {
		return nil, fmt.Errorf("the target is %d, and cannot be negative", *opts.Target)
	}
	k, err := lanes.Named(opts.Kernel)
	if err != nil {
		return nil, err
	}
	opts.Threads = cores.OrAll(opts.Threads)
	prover := grow.New(claim, k, opts.Threads)
	if opts.Progress != nil {
		prover.Report = func(s grow.Status) { opts.Progress(StripProgress(s)) }
	}
	return &StripProof{prover: prover}, nil
}

func (p *StripProof) open(claim model.Claim, part *certificates.Part, dir string) (err error) {
	p.folder, err = workdir.Open(dir, claim, part)
	p.prover.WorkIn(p.folder)
	return err
}

func validateStrips(claim model.Claim) error {
	switch err := claim.Validate(); {
	case err != nil:
		return err
	case claim.Variant.Length() != 5:
		return ErrNoStrips
	case !claim.RestrictedOnlyBy(model.InCase):
		return errors.New("the strip method takes a budget, and no start, region or exact budget")
	case claim.Budget > certificates.MaxStripBudget:
		return fmt.Errorf("the budget is %d, and the strip method's limit is %d", claim.Budget, certificates.MaxStripBudget)
	case claim.Case != nil:
		return claim.Case.Validate()
	}
	if lo, hi := model.Bounds(claim.Start); max(hi.X-lo.X, hi.Y-lo.Y) >= certificates.MaxBoxSide {
		return fmt.Errorf("the start is more than %d points across, which is the start method's limit", certificates.MaxBoxSide)
	}
	return nil
}

// withCertificate names the file in any error of use.
func withCertificate(path string, use func(*certificates.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	reader, err := certificates.NewReader(file)
	if err == nil {
		err = use(reader)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// stopReason words an error that leaves a proof, and is empty for any other.
func stopReason(err error) string {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "time ran out"
	case errors.Is(err, context.Canceled):
		return "it was interrupted"
	case errors.Is(err, grow.ErrStuck):
		return err.Error()
	}
	return ""
}

func (p *StripProof) ended(err error) (*StripProof, error) {
	if p.stop = stopReason(err); err != nil && p.stop == "" {
		return nil, errors.Join(err, p.Close())
	}
	p.header, p.game, p.stuck = p.prover.Header(), p.prover.Game(), errors.Is(err, grow.ErrStuck)
	return p, nil
}

// Bound is the number of lines that the certificate will claim.
func (p *StripProof) Bound() int { return p.header.Bound }

// Stop says why the prover stopped short of its target or floor, or is empty.
func (p *StripProof) Stop() string { return p.stop }

// Stuck reports whether it stopped short because more time would not lower the bound.
func (p *StripProof) Stuck() bool { return p.stuck }

// Game returns the longest game or drawing that the prover met, if it met one above
// its goal. It has not been checked, and may lie outside a claim's case.
func (p *StripProof) Game() (model.Game, bool) {
	if p.game == nil {
		return model.Game{}, false
	}
	return *p.game, true
}

// Iterations counts the gradient steps of this run: a measure of its work that
// does not depend on the machine.
func (p *StripProof) Iterations() int64 { return p.prover.Iterations() }

// WriteCertificate streams the certificate.
func (p *StripProof) WriteCertificate(w io.Writer) error { return p.prover.Write(w, p.header) }

// Close releases the work folder, and removes it if it is temporary.
func (p *StripProof) Close() error { return p.folder.Close() }
