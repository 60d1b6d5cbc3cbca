package layoutfile

import (
	"bufio"
	"encoding/csv"
	"slices"
	"strings"
)

// separators are in order of precedence, for a tie.
const separators = ";,\t|"

// table is lines of text that a spreadsheet may have saved.
type table struct {
	lines     []line // without a "sep=" line
	separator string // empty if there is none
	buffer    *bufio.Reader
}

// newTable takes the separator that Excel's "sep=" line names, or else the one on the most lines.
func newTable(lines []line) table {
	t := table{lines: lines, buffer: bufio.NewReader(nil)}
	if named, ok := strings.CutPrefix(strings.Trim(lines[0].text, `" `), "sep="); ok && len(named) == 1 && strings.Contains(separators, named) {
		t.lines, t.separator = lines[1:], named
		return t
	}
	most := 0
	for _, separator := range strings.Split(separators, "") {
		count := 0
		for _, l := range lines {
			// Tabs at the ends of lines are the separator only if no other is used.
			if strings.Contains(l.text, separator) && (most == 0 || strings.Contains(strings.TrimSpace(l.text), separator)) {
				count++
			}
		}
		if count > most {
			most, t.separator = count, separator
		}
	}
	return t
}

// cells splits a line, and takes off the quotes but not the spaces.
func (t table) cells(s string) []string {
	if strings.Contains(s, `"`) {
		t.buffer.Reset(strings.NewReader(s))
		parser := csv.NewReader(t.buffer)
		if t.separator != "" {
			parser.Comma = rune(t.separator[0])
		}
		parser.TrimLeadingSpace = t.separator != "\t"
		if cells, err := parser.Read(); err == nil {
			return cells
		}
	}
	if t.separator == "" {
		return []string{s}
	}
	return strings.Split(s, t.separator)
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// filled is the cells that are not blank.
func filled(cells []string) []string { return slices.DeleteFunc(slices.Clone(cells), isBlank) }
