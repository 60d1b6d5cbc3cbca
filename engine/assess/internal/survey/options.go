package survey

import (
	"context"
	"time"

	"kreski/engine/check"
	"kreski/engine/keep"
	"kreski/engine/ledger"
	"kreski/engine/starts"
	"kreski/model"
)

// Options steer a survey. Its functions are called by one thread at a time.
type Options struct {
	// Budgets are claims with no start and no restriction, as model.BudgetClaim and
	// model.AnyStartClaim make them. Each gets a row, and an index after the layouts'.
	Budgets []model.Claim
	// Best seeks only the winner of each variant and rule set.
	Best bool
	// Games, and the certificates at the paths of Certificates, count for every row that they
	// hold for. Each must pass the checker and hold for some row.
	Games        []NamedGame
	Certificates []string
	// Improve gives most of the time to a search for a better start than the best layout of each
	// variant, rule set and number of dots. It goes on from From, unless a layout has a longer game.
	Improve bool
	From    *NamedGame
	// Start constrains the starts that Improve may choose.
	Start starts.Constraints

	// These are as in assess.Options.
	Threads                   int
	CacheDir, TempDir, Kernel string
	Warn                      func(message string)
	// Progress, if set, is told now and then of the work in hand.
	Progress func(text string)

	// OnGame, if set, is given the checked game of each distinct row to save, with the row's
	// index. It is called again only if the game has grown.
	OnGame func(index int, game model.Game) error
	// OnCertificate, if set, is given each certificate that a row rests on, other than those of
	// Certificates, with the index of such a row. A keep.Keeper may save it during the call.
	OnCertificate func(index int, certificate *keep.Certificate) error
	// OnImproved, if set, is given each better start to save as it is found, a few times a
	// second at most, with the index that its row will have.
	OnImproved func(index int, start model.Layout, game model.Game) error
}

// A NamedGame is a game and what to call it, such as its file.
type NamedGame struct {
	Name string
	Game model.Game
}

// Standing is what is proved of a layout's place among those of its variant and rule set.
type Standing string

// The standings. Layouts that tie are all best.
const (
	Best   Standing = "best"
	Behind Standing = "behind"
	Open   Standing = "open"
)

// Row is what a survey established for one layout or budget.
type Row struct {
	// Index is the layout's place in the list. SameAs is that of the first layout with
	// the same games, up to rotation, reflection and shift, which may be itself.
	Index, SameAs int
	// Rank goes by Lower among the layouts, or the budgets, of one variant and rule set.
	Rank int
	// Standing is empty for a budget.
	Standing Standing
	// Symmetry is one of "none", "mirror", "diagonal", "half-turn", "quarter-turn",
	// "two mirrors", "two diagonals" and "full". It is empty, and FirstMoves is unknown,
	// for a budget, and for a layout that there was no time even to look at.
	Symmetry   string
	FirstMoves int
	// Lower is the score of a checked game.
	Lower int
	// Proof is checked, or nil if there is none. If its claim has no start, the bound
	// depends only on the number of dots.
	Proof *check.Proof
	// Given is the path of the proof, if it is one of Options.Certificates.
	Given string
	// NotReached says that the time ran out before any game was tried for this row.
	NotReached bool
	// Improves names what this start beats, if Options.Improve found it.
	Improves string
}

// Solved reports whether the ends meet.
func (r Row) Solved() bool { return r.Proof != nil && r.Proof.Bound() == r.Lower }

// An Assessor works on one claim at a time. What it finds goes to the task's account.
type Assessor interface {
	// Provers says about how much processor time a proof that looks at the claim's start takes, or
	// 0 if none is worth trying, and which claim without a start could be proved for it, if any.
	Provers(ctx context.Context, claim model.Claim) (own time.Duration, shared *model.Claim)
	// Recall takes what the cache holds.
	Recall(context.Context, Task) error
	// Exhaust runs a method that ends in the truth, or says how long that needs if the span is too short.
	Exhaust(ctx context.Context, t Task, span time.Duration) (needs time.Duration, err error)
	// Search looks for a longer game.
	Search(ctx context.Context, t Task, span time.Duration) error
	// Prove lowers the bound. For a start it uses only proofs that look at it.
	Prove(context.Context, Task) error
	// Bound works on both ends of a budget. It ends early if the prover is barred: no more time would lower its bound.
	Bound(context.Context, Task) (barred bool, err error)
}

// A Task is some work on one claim.
type Task struct {
	Account *ledger.Account
	// Target is the one bound to prove, or nil. Otherwise a prover lowers its bound as far as Enough.
	Target *int
	Enough int
	// OneOfMany says that work of under a second is not worth a visit to the cache.
	OneOfMany bool
	// Abandon ends even the work that outlasts the task's own context.
	Abandon context.Context

	Threads                   int
	CacheDir, TempDir, Kernel string
	Warn, Progress            func(string)
}
