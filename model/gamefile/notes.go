package gamefile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"kreski/model"
)

// Notes are "key: value" lines in our own format, and the same as comments in Pentasol.

const tagKey = "tag"

type noteField struct {
	key   string
	value *string
}

func noteFields(n *model.Notes) []noteField {
	return []noteField{
		{"title", &n.Title}, {"author", &n.Author}, {"source", &n.Source},
		{"description", &n.Description}, {"solver", &n.Solver},
	}
}

// cutKey splits "Key: value". The key is in lower case.
func cutKey(line string) (key, value string, found bool) {
	key, value, found = strings.Cut(line, ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value), found
}

// setNote stores a note, and reports whether the key is a note's.
func setNote(n *model.Notes, key, value string) bool {
	if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		value = unquoted
	}
	for _, field := range noteFields(n) {
		if field.key == key {
			*field.value = value
			return true
		}
	}
	if key == tagKey {
		n.Tags = append(n.Tags, value)
	}
	return key == tagKey
}

// writeNotes quotes a value that could pass for something else, above all for more lines.
func writeNotes(out *bytes.Buffer, prefix string, n model.Notes) {
	write := func(key, value string) {
		quoted := strconv.Quote(value)
		if value == "" || value[0] == '"' || value != strings.TrimSpace(value) || quoted != `"`+strings.ReplaceAll(value, `"`, `\"`)+`"` {
			value = quoted
		}
		fmt.Fprintf(out, "%s%s: %s\n", prefix, key, value)
	}
	for _, field := range noteFields(&n) {
		if *field.value != "" {
			write(field.key, *field.value)
		}
	}
	for _, tag := range n.Tags {
		write(tagKey, tag)
	}
}
