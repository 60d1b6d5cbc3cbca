package model

import (
	"errors"
	"fmt"
	"slices"
)

// Restriction names a field of Claim that leaves some games or drawings out.
type Restriction string

// The restrictions.
const (
	InRegion      Restriction = "region"
	InCase        Restriction = "case"
	AtExactBudget Restriction = "exact budget"
)

// restrictions is the one list of them. A test fails if Claim has a field that is
// neither here nor kept by Unrestricted.
var restrictions = []struct {
	name Restriction
	has  func(Claim) bool
	// kept returns nil only if every member of inner keeps to outer's restriction.
	kept func(inner, outer Claim) error
}{
	{InRegion, func(c Claim) bool { return c.Region != nil }, keepsRegion},
	{InCase, func(c Claim) bool { return c.Case != nil }, keepsCase},
	{AtExactBudget, func(c Claim) bool { return c.ExactBudget }, keepsExactBudget},
}

// Restrictions lists the claim's restrictions, always in the order of the constants.
func (c Claim) Restrictions() []Restriction {
	var names []Restriction
	for _, r := range restrictions {
		if r.has(c) {
			names = append(names, r.name)
		}
	}
	return names
}

// Restricted reports whether the claim leaves out some games or drawings, so
// that a bound on it is no bound on the game itself.
func (c Claim) Restricted() bool { return !c.RestrictedOnlyBy() }

// RestrictedOnlyBy reports whether the claim has no restriction but some of these.
// Code that says what it can handle in this way refuses a restriction added later.
func (c Claim) RestrictedOnlyBy(known ...Restriction) bool {
	return !slices.ContainsFunc(c.Restrictions(), func(r Restriction) bool { return !slices.Contains(known, r) })
}

// Unrestricted is the claim without its restrictions.
func (c Claim) Unrestricted() Claim {
	return Claim{Variant: c.Variant, Rules: c.Rules, Budget: c.Budget, Start: c.Start, AnyStart: c.AnyStart}
}

// Within returns nil if a bound for outer holds for c too, and otherwise says why
// that does not follow. Each step shows that a member of c is, or has as many lines
// as, a member of outer.
func (c Claim) Within(outer Claim) error {
	if err := errors.Join(outer.Validate(), c.Validate()); err != nil {
		return err
	}
	// Lines that share no point share no segment, so a D game is a T game.
	if c.Variant.Length() != outer.Variant.Length() || c.Variant.Touching() && !outer.Variant.Touching() {
		return fmt.Errorf("a bound for %v is no bound for %v", outer.Variant, c.Variant)
	}
	// A standard game is a bonus game whose rack stays empty. In a bonus game each
	// line earns one dot, so its lines cover at most start + lines dots: they are a
	// drawing within a budget of the start's size, which is c.Budget.
	if c.Rules > outer.Rules {
		return fmt.Errorf("a bound under %v rules is no bound under %v rules", outer.Rules, c.Rules)
	}
	switch {
	case !outer.HasStart():
		// What is within a budget is within every larger one.
		if c.Budget > outer.Budget {
			return fmt.Errorf("a bound for at most %d dots is no bound for %d", outer.Budget, c.Budget)
		}
	case !c.HasStart():
		return errors.New("a bound for one start is no bound for every start")
	case !Congruent(outer.Start, c.Start):
		// Shifts, rotations and reflections carry games to games. A part of the start
		// would not do: one more dot can take a move away.
		return errors.New("the bound is for another start")
	}
	// A restriction of c only leaves members out. One of outer must be c's too.
	for _, r := range restrictions {
		if !r.has(outer) {
			continue
		}
		if err := r.kept(c, outer); err != nil {
			return err
		}
	}
	return nil
}

// Same reports whether each claim lies within the other.
func (c Claim) Same(other Claim) bool { return c.Within(other) == nil && other.Within(c) == nil }

// keepsRegion does not let the start move, since the region would have to move with it.
func keepsRegion(inner, outer Claim) error {
	switch {
	case !outer.Region.Equal(inner.Region):
		return fmt.Errorf("the bound is only for games that stay inside %v", outer.Region)
	case outer.HasStart() && !SamePoints(outer.Start, inner.Start):
		return errors.New("the bound is for the start at another place in the region")
	}
	return nil
}

func keepsCase(inner, outer Claim) error {
	a, b := inner.Case, outer.Case
	if a == nil || a.Width != b.Width || a.Height != b.Height || a.Lo != b.Lo || a.Hi != b.Hi ||
		!SamePoints(a.Present, b.Present) || !SamePoints(a.Absent, b.Absent) {
		return errors.New("the bound is only for the drawings of one case")
	}
	return nil
}

func keepsExactBudget(inner, outer Claim) error {
	if !inner.ExactBudget || inner.Budget != outer.Budget {
		return fmt.Errorf("the bound is only for drawings with exactly %d more dots than lines", outer.Budget)
	}
	return nil
}
