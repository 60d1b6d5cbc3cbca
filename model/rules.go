package model

import (
	"fmt"
	"strings"
)

// Rules says where a move's dots come from. Each rule set allows everything
// that the ones before it allow. The zero value is Standard.
type Rules uint8

// The three rule sets.
const (
	// Standard moves add one dot and draw a line through it.
	Standard Rules = iota
	// Bonus moves earn one dot, which waits in a rack until a line needs it.
	Bonus
	// Borrow has no start and no order: dots minus lines must fit a budget.
	Borrow
)

var rulesNames = [...]string{"standard", "bonus", "borrow"}

// ParseRules reads a rule set's name, in either case.
func ParseRules(s string) (Rules, error) {
	for r, name := range rulesNames {
		if strings.EqualFold(strings.TrimSpace(s), name) {
			return Rules(r), nil
		}
	}
	return 0, fmt.Errorf("unknown rules %q: use standard, bonus or borrow", s)
}

// Valid reports whether r is one of the three rule sets.
func (r Rules) Valid() bool { return int(r) < len(rulesNames) }

func (r Rules) String() string {
	if !r.Valid() {
		return fmt.Sprintf("Rules(%d)", uint8(r))
	}
	return rulesNames[r]
}

// MarshalText writes the rule set's name.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what ParseRules reads.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}
