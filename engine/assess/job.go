package assess

import (
	"cmp"
	"context"
	"io"

	"kreski/engine/ledger"
	"kreski/model"
)

// A question is all that a method is told before its work.
type question struct {
	claim   model.Claim
	target  *int
	threads int
	// forced says that the user named this method, and alone that no other method
	// that applies is sure to give a bound.
	forced, alone bool
	// durable says that the user wants work that survives a kill.
	durable bool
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
	// instead, if not nil, is another claim to prove than that of proves.
	instead *model.Claim
	// whyNot, if not empty, says that it is not worth trying, as in "it needs about 25 s".
	whyNot string
	// moot says that it has nothing to offer for this claim, which needs no word.
	moot bool
}

// A job is one method's work on one claim.
type job struct {
	method
	question
	outlook
	// proved is the claim that its proof will be about.
	proved model.Claim
	// workDir keeps the work between runs, if it is not empty. tempDir is where the certificate will go.
	workDir, tempDir, kernel string
	// from is a certificate of proved to go on from, or empty. No proof can go below obstacle, if that is not nil.
	from     string
	obstacle *model.Game
	// hurried says that it is to give any bound soon. Such a job has no target.
	hurried bool
}

// quick reports whether the job should end before any other could say something useful.
func (j job) quick() bool { return !j.anytime && j.seconds < 1 }

// A client is all that a method sees of the run that it works for.
type client interface {
	// floor is a bound that is low enough, and settled says that no more work is called for.
	// The search may move both meanwhile.
	floor() int
	settled() bool
	// wants reports whether a proof of this bound is worth its check.
	wants(bound int) bool
	// offerGame and offerProof check what they are given, and put it in the ledger.
	offerGame(model.Game) error
	offerProof(ctx context.Context, write func(io.Writer) error) error
	report(Progress)
	warnf(format string, args ...any)
}

// An outcome is how a job ended.
type outcome struct {
	// short says why it fell short of the goal, if it did.
	short string
	// bound is where a prover stopped, by its own word, or 0. met is a game or a drawing that stopped it.
	bound int
	met   *model.Game
	// final says that no more time would take it below that.
	final bool
}

// deliver has a finished proof checked, if the client wants it.
func deliver(ctx context.Context, c client, bound int, write func(io.Writer) error) error {
	if !c.wants(bound) {
		return nil
	}
	c.report(checking(bound, "new"))
	return c.offerProof(ctx, write)
}

// openIn opens a claim's account, in a ledger of its own if l is nil.
func openIn(l *ledger.Ledger, claim model.Claim) (*ledger.Account, error) {
	l = cmp.Or(l, &ledger.Ledger{})
	account, _ := l.Open(claim)
	return account, l.Add(ledger.Evidence{Source: ledger.Found, Game: new(claim.EmptyGame())})
}
