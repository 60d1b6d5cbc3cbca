package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/model"
	"kreski/model/gamefile"
)

// verdict is how a check ended.
type verdict string

const (
	verdictVerified   verdict = "verified"
	verdictRejected   verdict = "rejected"
	verdictUnfinished verdict = "unfinished"
)

// checkResult has a bound or a score only if it is valid.
type checkResult struct {
	Valid     bool         `json:"valid"`
	Verdict   verdict      `json:"verdict"`
	Kind      string       `json:"kind"`
	Claim     *model.Claim `json:"claim"`
	Statement string       `json:"statement,omitempty"`
	Reason    *string      `json:"reason"`
	upperKeys
	Score   *int                `json:"score"`
	Method  certificates.Method `json:"method,omitempty"`
	Format  gamefile.Format     `json:"format,omitempty"`
	LegalIn []model.Variant     `json:"legal_in,omitzero"`
	Seconds float64             `json:"seconds"`

	details []string // further lines for people
}

func (r *checkResult) fail(v verdict, reason string) { r.Verdict, r.Reason = v, &reason }

type checkCommand struct {
	problem problemFlags
	layout  *string
	time    timeFlag
	threads *int
	json    *bool
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Verify a certificate or a game, and say what it establishes",
		Long: `Check verifies a certificate or replays a game, in integers and with code of its
own, and says in words what the file establishes. It tells the kind and the
format from the content. A FILE of - is standard input.

With --layout or --budget, a certificate must also bound the games from that
start, and a game must be one of them. With --variant, a certificate must hold
for that variant, and a game is replayed in it.

The exit code is 0 if verified, 1 if rejected, 2 if the file cannot be read, and
3 if time ran out.`,
		Example: `  kreski check 5T-b36-484.cert --layout cross
  kreski check record.psol --variant 5D`,
		Args: argCount(1, 1),
	}
	c := checkCommand{
		problem: problemFlags{layoutFlags: addLayoutFlags(cmd), budget: addBudgetFlag(cmd)},
		layout:  cmd.Flags().String("layout", "", "a `LAYOUT` that the file must cover"),
		time:    addTimeFlag(cmd, 0),
		threads: addThreadsFlag(cmd),
		json:    addJSONFlag(cmd),
	}
	_ = cmd.RegisterFlagCompletionFunc("layout", completeLayouts) // the flag is there
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) }
	return cmd
}

func (c checkCommand) run(cmd *cobra.Command, arg string) error {
	start := time.Now()
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	cmd.SetContext(ctx)
	asked, err := c.askedClaim(cmd, arg)
	if err != nil {
		return err
	}
	file, err := openInput(cmd, arg)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	in, isCertificate, err := sniff(file, arg)
	if err != nil {
		return err
	}
	var result checkResult
	if isCertificate {
		result, err = c.certificate(ctx, cmd, in, arg, asked)
	} else {
		result, err = c.game(cmd, in, arg, asked)
	}
	if err != nil {
		return err
	}
	result.Valid, result.Seconds = result.Verdict == verdictVerified, seconds(start)
	return c.report(cmd, result)
}

// askedClaim is what --layout or --budget names, or nil if there is neither.
func (c checkCommand) askedClaim(cmd *cobra.Command, arg string) (*model.Claim, error) {
	var layout []string
	switch {
	case *c.layout == "-" && arg == "-":
		return nil, errors.New("standard input cannot be both the file and the layout")
	case cmd.Flags().Changed("layout"):
		layout = []string{*c.layout}
	case c.problem.budget.given:
	case c.problem.rules.given:
		return nil, errors.New("--rules says how to play a layout, so it needs --layout")
	default:
		return nil, nil
	}
	claim, _, err := c.problem.start(layout)
	return &claim, err
}

func (c checkCommand) certificate(ctx context.Context, cmd *cobra.Command, in io.Reader, arg string, asked *model.Claim) (checkResult, error) {
	result := checkResult{Kind: "certificate"}
	watched, done := watchReading(cmd, in, arg, "checking")
	proof, err := check.Certificate(ctx, watched, check.Options{Threads: *c.threads})
	done()
	switch rejection, isRejection := errors.AsType[*check.Rejection](err); {
	case isRejection:
		result.fail(verdictRejected, rejection.Reason)
		return result, nil
	case stopped(err):
		result.fail(verdictUnfinished, "the check was stopped before its end, so nothing is established")
		return result, nil
	case err != nil:
		return result, cannotRead(arg, err)
	}
	return c.judgeProof(proof, asked), nil
}

// judgeProof holds a verified proof against what was asked.
func (c checkCommand) judgeProof(proof check.Proof, asked *model.Claim) checkResult {
	result := checkResult{Kind: "certificate", Claim: &proof.Claim, Method: proof.Method}
	if asked == nil && c.problem.variant.given {
		claim := proof.Claim
		claim.Variant, asked = c.problem.variant.value, &claim
	}
	if asked != nil {
		if err := proof.Covers(*asked); err != nil {
			result.fail(verdictRejected, "the proof is sound, but does not cover what was asked: "+err.Error())
			return result
		}
	}
	result.Verdict, result.Statement, result.upperKeys = verdictVerified, proof.Statement(), upperKeysOf(proof)
	result.details = proofDetails(proof)
	if asked != nil && !asked.Restricted() {
		result.details = append(result.details, "this covers "+describeFamily(*asked))
	}
	return result
}

func proofDetails(proof check.Proof) []string {
	method := "method: " + string(proof.Method)
	if proof.Leaves > 0 {
		method += fmt.Sprintf(", %d leaves", proof.Leaves)
	}
	if proof.Positions > 0 {
		method += fmt.Sprintf(", %d positions", proof.Positions)
	}
	details := []string{method}
	if start := proof.Claim.Start; len(start) > 0 {
		details = append(details, "start: "+describeDots(start)+drawDots(start))
	}
	if region := proof.Claim.Region; region != nil {
		details = append(details, "inside "+region.String()+drawDots(region.Points()))
	}
	return details
}

func (c checkCommand) game(cmd *cobra.Command, in io.Reader, arg string, asked *model.Claim) (checkResult, error) {
	file, err := readGameFrom(cmd, in, arg, c.problem.variant.ifGiven())
	if err != nil {
		return checkResult{}, err
	}
	return judgeGame(file, asked), nil
}

func judgeGame(file gamefile.File, asked *model.Claim) checkResult {
	game, err := file.Game, error(nil)
	if asked == nil {
		err = check.Game(game)
	} else {
		game, err = check.GameIn(game, *asked)
	}
	claim, score := game.Claim(), game.Score()
	result := checkResult{Kind: "game", Claim: &claim, Format: file.Format}
	if file.Format == gamefile.Pentasol {
		result.LegalIn, result.details = pentasolVariants(game)
	}
	if rejection, _ := errors.AsType[*check.Rejection](err); rejection != nil && rejection.Outside {
		err = fmt.Errorf("the game is legal in %s, but what was asked is %s", describeFamily(claim), describeFamily(*asked))
	}
	if err != nil {
		result.fail(verdictRejected, err.Error())
		return result
	}
	result.Verdict, result.Score = verdictVerified, &score
	result.Statement = fmt.Sprintf("a game of %s is legal in %s", count(score, "line"), describeFamily(claim))
	return result
}

// pentasolVariants replays a game in both variants that its format can mean.
func pentasolVariants(game model.Game) (legal []model.Variant, details []string) {
	legal, own := []model.Variant{}, game.Variant
	faults := false
	for _, game.Variant = range []model.Variant{model.Touching5, model.Disjoint5} {
		switch err := check.Game(game); {
		case err == nil:
			legal = append(legal, game.Variant)
			details = append(details, fmt.Sprintf("legal in %v", game.Variant))
		case game.Variant == own:
			details, faults = append(details, fmt.Sprintf("not legal in %v", game.Variant)), true
		default:
			details, faults = append(details, fmt.Sprintf("not legal in %v: %v", game.Variant, err)), true
		}
	}
	if faults {
		details = append(details, "(points are counted with the cross at 0..9, wherever the file puts it)")
	}
	return legal, details
}

func (c checkCommand) report(cmd *cobra.Command, r checkResult) error {
	if *c.json {
		if err := printJSON(cmd, r); err != nil {
			return err
		}
	} else {
		words := r.Statement
		if !r.Valid {
			words = *r.Reason
		}
		lines := append([]string{fmt.Sprintf("%s: %s", r.Verdict, printable(words))}, r.details...)
		fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
	}
	switch r.Verdict {
	case verdictVerified:
		return nil
	case verdictUnfinished:
		return noAnswer(errReported)
	}
	return rejected(errReported)
}
