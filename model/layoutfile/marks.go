package layoutfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"kreski/model/internal/text"
)

const (
	dotMarks = "#oOxX*+1•●"
	gapMarks = ".-_0·"
	spaces   = " \t"
	markHelp = "a dot is one of # o O x X * + 1 •, and a gap one of . - _ 0 or a space"
)

// errorValue matches what a spreadsheet puts for a failed formula, as in #DIV/0! or #N/A.
var errorValue = regexp.MustCompile(`^#(N/[AD]|[\p{Lu}¡¿][\p{Lu}/0]*[!?])`)

func isDot(r rune) bool { return strings.ContainsRune(dotMarks, r) }
func isGap(r rune) bool { return strings.ContainsRune(gapMarks, r) }

// isForeign reports whether r cannot stand in a row.
func isForeign(r rune) bool { return !isDot(r) && !isGap(r) && !strings.ContainsRune(spaces, r) }

func hasDot(s string) bool { return strings.ContainsFunc(s, isDot) }

// isRow reports whether s could be a row of a grid, with or without a dot.
func isRow(s string) bool { return !strings.ContainsFunc(s, isForeign) }

// isComment tells "# a note" from a row that starts with a dot.
func isComment(s string) bool {
	s = strings.TrimLeft(s, spaces)
	if strings.HasPrefix(s, "//") {
		return true
	}
	rest, marked := strings.CutPrefix(s, "#")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, spaces))
	return marked && !errorValue.MatchString(s) && first != '#' && !isGap(first) && !strings.ContainsRune(separators, first) && text.HasWord(rest)
}

// cellRow joins cells that each hold at most one mark into a row.
func cellRow(cells []string) (row string, ok bool) {
	var marks strings.Builder
	for _, cell := range cells {
		switch cell = strings.TrimSpace(cell); strings.ToLower(cell) {
		case "", "false":
			cell = "."
		case "true":
			cell = "1"
		}
		// A program writes 1 as 1.0 or 1.0e+00. But "01" is two marks, and "1." too.
		if len(cell) > 2 && (cell[1] == '.' || cell[1] == 'e' || cell[1] == 'E') {
			if n, err := text.Integer(cell); err == nil {
				cell = strconv.Itoa(n)
			}
		}
		if utf8.RuneCountInString(cell) > 1 || !isRow(cell) {
			return "", false
		}
		marks.WriteString(cell)
	}
	return marks.String(), true
}
