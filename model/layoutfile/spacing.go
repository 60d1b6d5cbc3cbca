package layoutfile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// withoutSpaces drops the spaces and the blank lines of a grid that marks its
// gaps. It warns where the author may have meant some of them as gaps too.
func (r reader) withoutSpaces(rows []line) []line {
	var packed []line
	var blanks []int
	var longest string // the shape of the longest row so far
	longestAt := 0
	odd := 0 // the first line with a space where another has a mark
	ragged := false
	for _, row := range rows {
		if isBlank(row.text) {
			blanks = append(blanks, row.number)
			continue
		}
		marks := strings.Join(strings.Fields(row.text), "")
		packed = append(packed, line{row.number, marks})
		ragged = ragged || len(packed) > 1 && utf8.RuneCountInString(marks) != utf8.RuneCountInString(packed[len(packed)-2].text)
		if shape := shapeOf(row.text); strings.HasPrefix(shape, longest) {
			if shape != longest {
				longest, longestAt = shape, row.number
			}
		} else if odd == 0 && !strings.HasPrefix(longest, shape) {
			// A space sorts before a mark.
			if odd = row.number; longest < shape {
				odd = longestAt
			}
		}
	}
	if ragged && odd > 0 {
		r.Warnf(odd, "the spaces here are not read as gaps, because the grid has another mark for those")
	}
	if len(blanks) > 0 {
		r.Warnf(blanks[0], "a blank line is not read as an empty row, because the grid has a mark for its gaps")
	}
	return packed
}

func indentOf(s string) string { return s[:len(s)-len(strings.TrimLeft(s, spaces))] }

// shapeOf keeps of a row only where its marks and its spaces are.
func shapeOf(row string) string {
	return strings.Map(func(c rune) rune {
		if isDot(c) || isGap(c) {
			return '#'
		}
		return c
	}, strings.TrimRight(row, spaces))
}

// spacesAsGaps takes off the common indentation of a grid whose gaps are spaces.
// It warns where the author may have meant some of them only to separate.
func (r reader) spacesAsGaps(rows []line) ([]line, error) {
	indent := indentOf(rows[0].text)
	for _, row := range rows {
		if !isBlank(row.text) {
			shared := 0
			for shared < len(indent) && row.text[shared] == indent[shared] {
				shared++
			}
			indent = indent[:shared]
		}
	}
	var parities [2]bool
	wide := false
	for i, row := range rows {
		marks := strings.TrimRight(strings.TrimPrefix(row.text, indent), spaces)
		if strings.Contains(marks, "\t") {
			return nil, r.Errorf(row.number, "a tab could be any number of gaps: use spaces, or . for a gap")
		}
		rows[i].text = marks
		for x, mark := range []rune(marks) {
			if isDot(mark) {
				parities[x%2], wide = true, wide || x > 0
			}
		}
	}
	if wide && !parities[1] {
		r.Warnf(rows[0].number, "every other column is empty, because spaces are read as gaps: if they only separate, remove them or mark the gaps with .")
	}
	if i := slices.IndexFunc(rows, func(row line) bool { return row.text == "" }); i >= 0 {
		r.Warnf(rows[i].number, "a blank line is read as an empty row, because spaces are read as gaps")
	}
	return rows, nil
}
