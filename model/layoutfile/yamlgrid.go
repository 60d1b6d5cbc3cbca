package layoutfile

import (
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"kreski/model"
	"kreski/model/internal/text"
)

const blockHelp = `write "grid: |" and indent the rows below it`

var errBareCell = errors.New("a cell of a row is one mark, in quotes if it is #")

// yamlGrid reads a block, a list of rows, or a string with "/" or "\n" between
// rows. Outside a block, YAML drops a row that starts with # and joins the
// others into one, so whatever may have suffered that is refused.
func (y yamlReader) yamlGrid(key, value *yaml.Node) ([]model.Point, error) {
	var rows []line
	end := value.Line // the last line that is known to be the grid's
	switch {
	case value.Kind == yaml.SequenceNode:
		if number, comment := y.lostInFlow(value); number > 0 {
			return nil, y.Errorf(number, "YAML drops %s as a comment: put each row in quotes, or %s", text.Quote(comment), blockHelp)
		}
		for _, item := range value.Content {
			row, err := y.listedRow(item)
			if err != nil {
				return nil, y.Errorf(item.Line, "%w", err)
			}
			rows, end = append(rows, line{item.Line, row}), item.Line
		}
	case value.Kind != yaml.ScalarNode:
		return nil, y.Errorf(key.Line, "the grid is not text: %s", blockHelp)
	case value.Style&yaml.LiteralStyle != 0:
		rows = linesOf(strings.TrimRight(value.Value, "\n"), value.Line)
		end += len(rows)
	case value.Style&yaml.FoldedStyle != 0:
		return nil, y.Errorf(key.Line, "\">\" joins the rows into one: %s", blockHelp)
	case isNull(value):
	case value.Style == 0 && (value.Line > key.Line || strings.ContainsAny(value.Value, " \n") || y.hasComment(value)),
		!strings.Contains(value.Value, "\n") && strings.Contains(value.Value, " ") && !y.standsOnOneLine(value):
		return nil, y.Errorf(key.Line, "YAML joins these rows into one, and drops as a comment any that starts with #: %s", blockHelp)
	default:
		for row := range strings.SplitSeq(strings.ReplaceAll(value.Value, "/", "\n"), "\n") {
			rows = append(rows, line{value.Line, text.Plain(row)})
		}
	}
	if !slices.ContainsFunc(rows, func(row line) bool { return !isBlank(row.text) }) {
		return nil, y.Errorf(key.Line, "the grid is empty, perhaps because a row that starts with # is a comment in YAML: %s", blockHelp)
	}
	if number := y.lostRow(key, value, end); number > 0 {
		return nil, y.Errorf(number, "YAML drops this row as a comment: %s, none less than the first, with . for the gaps on the left", blockHelp)
	}
	if !slices.ContainsFunc(rows, func(row line) bool { return hasDot(row.text) }) && isRow(rows[0].text) {
		return nil, y.Errorf(key.Line, "the grid has no dots: %s", markHelp)
	}
	return y.grid(newTable(rows))
}

// listedRow reads a row that is a string, or a list of cells.
func (y yamlReader) listedRow(item *yaml.Node) (string, error) {
	if item.Kind == yaml.ScalarNode && !isNull(item) && (item.Style != 0 || !y.hasComment(item)) {
		return text.Plain(item.Value), nil
	}
	if item.Kind != yaml.SequenceNode {
		return "", errors.New("a row in a list needs quotes, because # starts a comment in YAML: or " + blockHelp)
	}
	if number, _ := y.lostInFlow(item); number > 0 {
		return "", errBareCell
	}
	cells := make([]string, len(item.Content))
	for i, cell := range item.Content {
		if cell.Kind != yaml.ScalarNode || cell.Style == 0 && (isNull(cell) || y.hasComment(cell)) {
			return "", errBareCell
		}
		cells[i] = text.Plain(cell.Value)
	}
	if row, ok := cellRow(cells); ok {
		return row, nil
	}
	return "", errors.New("a cell of a row is one mark: " + markHelp)
}

// isListOfRows tells [".##", "##."] from a list of points.
func isListOfRows(list *yaml.Node) bool {
	return len(list.Content) > 0 && !slices.ContainsFunc(list.Content, func(item *yaml.Node) bool {
		return item.Kind != yaml.ScalarNode || item.Value == "" || !isRow(item.Value)
	})
}

// line is the file's line of that number, or nothing.
func (y yamlReader) line(number int) string {
	if number < 1 || number > len(y.lines) {
		return ""
	}
	return y.lines[number-1]
}

// hasComment reports whether marks follow a value as a comment.
func (y yamlReader) hasComment(n *yaml.Node) bool { return looksLikeRows(n.LineComment) }

func (y yamlReader) standsOnOneLine(n *yaml.Node) bool {
	source := y.line(n.Line)
	// On a long line, to search for each of many grids would take too long.
	const longest = 4096
	return y.isJSON || len(source) > longest || strings.Contains(source, n.Value)
}

// lostRow finds a comment that looks like a row and stands among or right below the
// rows that were read. It returns the line's number, or 0.
func (y yamlReader) lostRow(key, value *yaml.Node, end int) int {
	isLost := func(number int) bool {
		s := strings.TrimLeft(y.line(number), spaces)
		return strings.HasPrefix(s, "#") && looksLikeRows(s)
	}
	for number := key.Line + 1; number < end && value.Style&yaml.LiteralStyle == 0; number++ {
		if isLost(number) {
			return number
		}
	}
	next := end + 1
	for value.Style&yaml.LiteralStyle != 0 && next <= len(y.lines) && y.line(next) == "" {
		next++
	}
	// Below a blank line and at the margin, it is a banner between keys.
	if isLost(next) && (next == end+1 || indentOf(y.line(next)) != "") {
		return next
	}
	return 0
}
