package check

import (
	"errors"
	"fmt"
	"slices"

	"kreski/model"
)

// Statement says in words what the proof establishes. Any restriction stands
// before the number, so that the number cannot be quoted without it.
func (p Proof) Statement() string {
	c := p.Claim
	variants := c.Variant.String()
	if c.Variant.Touching() {
		variants += fmt.Sprintf(" or %dD", c.Variant.Length())
	}
	subject, caveat := "game", ""
	switch {
	case c.Case != nil:
		subject, caveat = "connected drawing "+caseWords(c.Case), "; this says nothing about drawings outside that case"
	case c.Region != nil:
		subject, caveat = fmt.Sprintf("game that stays inside %v,", c.Region), "; this says nothing about games that leave the region"
	}
	var family string
	switch {
	case c.ExactBudget:
		family = fmt.Sprintf("under borrowing rules with exactly %d more dots than lines", c.Budget)
		caveat += "; a smaller difference between dots and lines is not covered"
	case c.Case != nil:
		family = fmt.Sprintf("with at most %d more dots than lines", c.Budget)
	case c.Rules == model.Borrow:
		family = fmt.Sprintf("from any start of at most %d dots, under standard, bonus or borrowing rules", c.Budget)
	case c.Rules == model.Bonus:
		family = fmt.Sprintf("from %s, under standard or bonus rules", startWords(c))
	default:
		family = fmt.Sprintf("from %s, under standard rules", startWords(c))
	}
	lines := "lines"
	if p.Bound == 1 {
		lines = "line"
	}
	return fmt.Sprintf("no %s %s, in %s, has more than %d %s%s", subject, family, variants, p.Bound, lines, caveat)
}

// startWords names a built-in layout only if the bound holds for it as it stands.
// In a region, a shifted or turned copy is another problem.
func startWords(c model.Claim) string {
	same := congruent
	if c.Region != nil {
		same = samePoints
	}
	for _, name := range model.BuiltinNames() {
		if l, _ := model.Builtin(name, c.Variant); same(l.Dots, c.Start) {
			return fmt.Sprintf("the %d dots of the layout %q", len(c.Start), name)
		}
	}
	return fmt.Sprintf("the one start of %d dots that the certificate names", len(c.Start))
}

func caseWords(c *model.Case) string {
	words := fmt.Sprintf("whose bounding box is exactly %d x %d, with corner cuts from %v to %v,", c.Width, c.Height, c.Lo, c.Hi)
	if len(c.Present)+len(c.Absent) > 0 {
		words += fmt.Sprintf(" with %d points fixed as dots and %d as empty,", len(c.Present), len(c.Absent))
	}
	return words
}

// Covers returns nil if the proof's bound holds for everything in claim, and
// otherwise says why that does not follow. Each step shows that a member of
// claim is, or has as many lines as, a member of the family that was proved.
func (p Proof) Covers(claim model.Claim) error {
	proved := p.Claim
	if err := errors.Join(proved.Validate(), claim.Validate()); err != nil {
		return err
	}
	// Lines that share no point share no segment, so a D game is a T game.
	if claim.Variant.Length() != proved.Variant.Length() || claim.Variant.Touching() && !proved.Variant.Touching() {
		return fmt.Errorf("a bound for %v is no bound for %v", proved.Variant, claim.Variant)
	}
	// A standard game is a bonus game whose rack stays empty. In a bonus game each
	// line earns one dot, so its lines cover at most start + lines dots: they are a
	// drawing within a budget of the start's size, which is claim.Budget.
	if claim.Rules > proved.Rules {
		return fmt.Errorf("a bound under %v rules is no bound under %v rules", proved.Rules, claim.Rules)
	}
	// A drawing within a budget is within every larger one.
	if proved.Rules == model.Borrow && claim.Budget > proved.Budget {
		return fmt.Errorf("a bound for at most %d dots is no bound for %d", proved.Budget, claim.Budget)
	}
	// Shifts, rotations and reflections carry games to games. A part of the start
	// would not do: one more dot can take a move away.
	if proved.Rules != model.Borrow && !congruent(proved.Start, claim.Start) {
		return errors.New("the bound is for another start")
	}
	// A restriction of the claim only leaves members out. One of the proof must be
	// the claim's too, to the letter; and then the start may not move either, since
	// the region would have to move with it.
	switch {
	case proved.ExactBudget && (!claim.ExactBudget || claim.Budget != proved.Budget):
		return fmt.Errorf("the bound is only for drawings with exactly %d more dots than lines", proved.Budget)
	case proved.Case != nil && !sameCase(proved.Case, claim.Case):
		return errors.New("the bound is only for the drawings of one case")
	case proved.Region != nil && !proved.Region.Equal(claim.Region):
		return fmt.Errorf("the bound is only for games that stay inside %v", proved.Region)
	case proved.Region != nil && proved.Rules != model.Borrow && !samePoints(proved.Start, claim.Start):
		return errors.New("the bound is for the start at another place in the region")
	}
	return nil
}

func congruent(a, b []model.Point) bool { return slices.Equal(model.Canonical(a), model.Canonical(b)) }

func samePoints(a, b []model.Point) bool { return slices.Equal(model.Sorted(a), model.Sorted(b)) }

func sameCase(a, b *model.Case) bool {
	return b != nil && a.Width == b.Width && a.Height == b.Height && a.Lo == b.Lo && a.Hi == b.Hi &&
		samePoints(a.Present, b.Present) && samePoints(a.Absent, b.Absent)
}
