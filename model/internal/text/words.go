package text

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"kreski/model"
)

// Lines yields each line of text with its number, from 1.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			if number++; !yield(number, line) {
				return
			}
		}
	}
}

// Plain replaces the look-alikes that word processors and East Asian keyboards
// put for ASCII. It is for data, and not for names and notes.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '−' || r >= '‐' && r <= '–':
			return '-'
		case r == '“' || r == '”':
			return '"'
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s)
}

// Quote quotes the start of a user's text for a message.
func Quote(s string) string {
	const longest = 40
	if utf8.RuneCountInString(s) > longest {
		return fmt.Sprintf("%.*q...", longest, s)
	}
	return strconv.Quote(s)
}

// HasWord reports whether s has a word of three different letters, as a title
// has and a row of marks or numbers has not.
func HasWord(s string) bool {
	var a, b rune
	for _, r := range s {
		r = unicode.ToLower(r)
		switch {
		case !unicode.IsLetter(r):
			a, b = 0, 0
		case r == a || r == b:
		case a != 0, unicode.Is(unicode.Han, r):
			return true
		default:
			a, b = b, r
		}
	}
	return false
}

var scientific = regexp.MustCompile(`^[-+]?\d(\.\d{1,30})?[eE][-+]?\d\d?$`)

// ErrNotInteger marks text that is no whole number at all.
var ErrNotInteger = errors.New("is not a whole number")

// Integer reads a whole number no larger than a coordinate may be. It takes "+3",
// "3.0" and "3.000e+00", but not "3.000", which is three thousand in much of Europe.
func Integer(s string) (int, error) {
	digits := strings.TrimSpace(Plain(s))
	if whole, zeros, found := strings.Cut(digits, "."); found && (zeros == "0" || zeros == "00") {
		digits = whole
	}
	if strings.ContainsAny(digits, "eE") && scientific.MatchString(digits) {
		if exact, ok := new(big.Rat).SetString(digits); ok {
			digits = exact.RatString()
		}
	}
	n, err := strconv.Atoi(digits)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%s %w", Quote(s), ErrNotInteger)
	case err != nil || n < -model.MaxCoordinate || n > model.MaxCoordinate:
		return 0, fmt.Errorf("%s is past the limit of %d", Quote(s), model.MaxCoordinate)
	}
	return n, nil
}

// Point reads two coordinates.
func Point(x, y string) (p model.Point, err error) {
	if p.X, err = Integer(x); err == nil {
		p.Y, err = Integer(y)
	}
	return p, err
}

// Pair reads "x,y" or "(x,y)".
func Pair(s string) (model.Point, error) {
	inner := strings.TrimSpace(Plain(s))
	if strings.HasPrefix(inner, "(") && strings.HasSuffix(inner, ")") {
		inner = inner[1 : len(inner)-1]
	}
	x, y, found := strings.Cut(inner, ",")
	if !found {
		return model.Point{}, fmt.Errorf("a point is two whole numbers, as in 3,-4, not %s", Quote(s))
	}
	return Point(x, y)
}

// UnknownKey words the fault of a key that is none of the known ones.
func UnknownKey(key string, known []string) error {
	for _, k := range known {
		if oneSlipApart(strings.ToLower(key), k) {
			return fmt.Errorf("unknown key %s: did you mean %s?", Quote(key), k)
		}
	}
	return fmt.Errorf("unknown key %s: the keys are %s", Quote(key), strings.Join(known, ", "))
}

// oneSlipApart reports whether a and b differ by one letter, or by a swap of two.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
