// Package model holds the vocabulary of Morpion Solitaire: variants, rules,
// points, lines, layouts, regions, games and claims. It does no searching and
// no proving, and is part of what a sceptic has to read.
package model

import (
	"fmt"
	"strings"
)

// Variant says how long a line is and whether two lines of one direction may
// share an end point. The zero value is 5T.
type Variant uint8

// The four variants.
const (
	Touching5 Variant = iota // 5T
	Disjoint5                // 5D
	Touching4                // 4T
	Disjoint4                // 4D
)

var variantNames = [...]string{"5T", "5D", "4T", "4D"}

// Variants lists every variant.
func Variants() []Variant { return []Variant{Touching5, Disjoint5, Touching4, Disjoint4} }

// ParseVariant reads a variant's name in either case and either order: "5T", "5t" or "T5".
func ParseVariant(s string) (Variant, error) {
	upper := strings.ToUpper(strings.TrimSpace(s))
	for v, name := range variantNames {
		if upper == name || upper == name[1:]+name[:1] {
			return Variant(v), nil
		}
	}
	return 0, fmt.Errorf("unknown variant %q: use 5T, 5D, 4T or 4D", s)
}

// Valid reports whether v is one of the four variants.
func (v Variant) Valid() bool { return int(v) < len(variantNames) }

// Length is the number of points that a line covers.
func (v Variant) Length() int {
	if v == Touching4 || v == Disjoint4 {
		return 4
	}
	return 5
}

// Touching reports whether two lines of one direction may share an end point.
func (v Variant) Touching() bool { return v == Touching5 || v == Touching4 }

func (v Variant) String() string {
	if !v.Valid() {
		return fmt.Sprintf("Variant(%d)", uint8(v))
	}
	return variantNames[v]
}

// MarshalText writes the variant's name.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what ParseVariant reads.
func (v *Variant) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVariant(string(text))
	return err
}
