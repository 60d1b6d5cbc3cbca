package layoutfile

import (
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"kreski/model/internal/text"
)

// beforeComment matches a line of YAML's flow style up to its comment. There a # starts one even after a comma.
var beforeComment = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s,\[{"'#][^\s,\[\]{}]*|[\s,\[{])*`)

// looksLikeRows reports whether a comment is made of marks, perhaps with the punctuation of a list or a string of rows.
func looksLikeRows(comment string) bool {
	comment = text.Plain(comment)
	marks := strings.Join(strings.FieldsFunc(comment, func(r rune) bool { return strings.ContainsRune(`,/[]{}'"`, r) }), "")
	return comment != "" && isRow(comment) || len(marks) > 1 && isRow(marks) && !strings.HasPrefix(comment, "# ")
}

// startsWithRow matches a comment that starts as a row in brackets does, whatever follows.
var startsWithRow = regexp.MustCompile(`^#[ ` + regexp.QuoteMeta(dotMarks) + `._0·-]*[,\]]`)

// flowLine is what a line says about a list in brackets that reaches it.
type flowLine struct {
	// closes is true if no list is left open that began on the line, and one ends.
	closes bool
	// rows is the line's comment, if that looks like rows.
	rows string
}

func flowLinesOf(lines []string) []flowLine {
	flow := make([]flowLine, len(lines))
	for i, l := range lines {
		code := beforeComment.FindString(l)
		flow[i].closes = strings.LastIndexByte(code, ']') > strings.LastIndexByte(code, '[')
		if comment := l[len(code):]; strings.HasPrefix(comment, "#") && looksLikeRows(comment) || startsWithRow.MatchString(comment) {
			flow[i].rows = strings.TrimSpace(comment)
		}
	}
	return flow
}

// lostInFlow finds a comment that looks like rows, inside the brackets of a list.
// It returns the line's number, or 0.
func (y yamlReader) lostInFlow(list *yaml.Node) (number int, comment string) {
	if list.Style&yaml.FlowStyle == 0 {
		return 0, ""
	}
	flow, last := y.flowLines(), list.Line
	if len(list.Content) > 0 {
		last = list.Content[len(list.Content)-1].Line
	}
	for number = list.Line; number <= len(flow); number++ {
		switch l := flow[number-1]; {
		case number >= last && l.closes:
			return 0, ""
		case l.rows != "":
			return number, l.rows
		}
	}
	return 0, ""
}
