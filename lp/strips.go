package lp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"kreski/certificates"
	"kreski/lp/internal/kernel"
	"kreski/lp/internal/tree"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

// ErrNoStrips is the error for a variant with lines of four.
var ErrNoStrips = errors.New("the strip method gives no bound for lines of four dots: " +
	"a long run of dots then costs nothing, so no budget limits the size of a drawing")

// Kernels lists the names of the kernels that this processor can run, fastest first.
func Kernels() []string {
	var names []string
	for _, k := range kernel.Available() {
		names = append(names, k.Name)
	}
	return names
}

// StripOptions steer ProveStrips.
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
	// From is the path of a certificate for the same claim to continue from, if any.
	From string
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
}

// StripProof is a proof on disk. Close it when done.
type StripProof struct {
	header certificates.Header
	prover *tree.Prover
	folder *workdir.Folder
	stop   string
}

// ProveStrips bounds the drawings of a budget claim, or of one case of it.
//
// The end of the context is no error: the best whole proof so far is returned. If
// the context has a deadline, the prover stops early enough for that proof to be
// written and checked by then.
func ProveStrips(ctx context.Context, claim model.Claim, opts StripOptions) (*StripProof, error) {
	proof, err := openStrips(claim, nil, opts)
	if err != nil {
		return nil, err
	}
	if opts.From != "" {
		err = withCertificate(opts.From, func(file *certificates.Reader) error { return proof.prover.Adopt(ctx, file) })
	}
	floor := max(0, opts.Floor)
	if opts.Target != nil {
		floor = *opts.Target
	}
	if err == nil {
		err = proof.prover.Lower(ctx, floor, opts.Target != nil)
	}
	return proof.ended(err)
}

func openStrips(claim model.Claim, part *certificates.Part, opts StripOptions) (*StripProof, error) {
	if err := validateStrips(claim); err != nil {
		return nil, err
	}
	if opts.Target != nil && *opts.Target < 0 {
		return nil, fmt.Errorf("the target is %d, and cannot be negative", *opts.Target)
	}
	k, err := kernel.Named(opts.Kernel)
	if err != nil {
		return nil, err
	}
	folder, err := workdir.Open(opts.WorkDir, claim, part)
	if err != nil {
		return nil, err
	}
	if opts.Threads <= 0 {
		opts.Threads = runtime.GOMAXPROCS(0)
	}
	report := func(s tree.Status) {
		if opts.Progress != nil {
			opts.Progress(StripProgress(s))
		}
	}
	header := certificates.Header{Method: certificates.Strips, Claim: claim, Part: part}
	return &StripProof{header: header, prover: tree.New(claim, folder, k, opts.Threads, report), folder: folder}, nil
}

func validateStrips(claim model.Claim) error {
	switch err := claim.Validate(); {
	case err != nil:
		return err
	case claim.Variant.Length() != 5:
		return ErrNoStrips
	case claim.Rules != model.Borrow || claim.Region != nil || claim.ExactBudget:
		return errors.New("the strip method takes a budget, and no start, region or exact budget")
	case claim.Budget > certificates.MaxStripBudget:
		return fmt.Errorf("the budget is %d, and the strip method's limit is %d", claim.Budget, certificates.MaxStripBudget)
	case claim.Case != nil:
		return claim.Case.Validate()
	}
	return nil
}

// openCertificate reads a certificate's header. Call done when finished with the reader.
func openCertificate(path string) (reader *certificates.Reader, done func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	done = func() { _ = file.Close() }
	if reader, err = certificates.NewReader(file); err != nil {
		done()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return reader, done, nil
}

// withCertificate names the file in any error of use.
func withCertificate(path string, use func(*certificates.Reader) error) error {
	reader, done, err := openCertificate(path)
	if err != nil {
		return err
	}
	defer done()
	if err := use(reader); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// ended tells the reasons to stop, which leave a proof, from failures.
func (p *StripProof) ended(err error) (*StripProof, error) {
	_, stuck := errors.AsType[*tree.StuckError](err)
	switch {
	case err == nil:
	case errors.Is(err, context.DeadlineExceeded):
		p.stop = "time ran out"
	case errors.Is(err, context.Canceled):
		p.stop = "it was interrupted"
	case stuck:
		p.stop = err.Error()
	default:
		return nil, errors.Join(err, p.Close())
	}
	p.header.Bound = p.prover.Bound()
	return p, nil
}

// Bound is the number of lines that the certificate will claim.
func (p *StripProof) Bound() int { return p.header.Bound }

// Stop says why the prover stopped short of its target or floor, or is empty.
func (p *StripProof) Stop() string { return p.stop }

// Iterations counts the gradient steps of this run: a measure of its work that
// does not depend on the machine.
func (p *StripProof) Iterations() int64 { return p.prover.Iterations() }

// WriteCertificate streams the certificate.
func (p *StripProof) WriteCertificate(w io.Writer) error { return p.prover.Write(w, p.header) }

// Close releases the work folder, and removes it if it is temporary.
func (p *StripProof) Close() error { return p.folder.Close() }
