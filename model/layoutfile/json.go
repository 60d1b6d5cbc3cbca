package layoutfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"kreski/model/internal/text"
)

// jsonStart matches text that is meant as JSON, although YAML's flow style looks much the same.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

// jsonTree parses valid JSON into the nodes that YAML gives, so that one reader serves both.
// YAML's own parser refuses some JSON, such as the escapes \/ and \ud83d.
type jsonTree struct {
	decoder       *json.Decoder
	content       string
	counted, line int // line is the one at the offset counted
}

func parseJSON(content string) (*yaml.Node, error) {
	t := jsonTree{decoder: json.NewDecoder(strings.NewReader(content)), content: content, line: 1}
	t.decoder.UseNumber()
	return t.value()
}

func (t *jsonTree) value() (*yaml.Node, error) {
	token, err := t.decoder.Token()
	if err != nil {
		return nil, err
	}
	end := int(t.decoder.InputOffset())
	t.line, t.counted = t.line+strings.Count(t.content[t.counted:end], "\n"), end
	node := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Line: t.line}
	switch token {
	case nil:
		node.Tag = nullTag
		return node, nil
	case json.Delim('['):
		node.Kind = yaml.SequenceNode
	case json.Delim('{'):
		node.Kind = yaml.MappingNode
	default:
		node.Value = fmt.Sprint(token)
		return node, nil
	}
	for t.decoder.More() {
		child, err := t.value()
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
	}
	_, err = t.decoder.Token()
	return node, err
}

// jsonFault says where content, which is not valid JSON, goes wrong.
func jsonFault(src *text.Source, content string) error {
	err := json.Unmarshal([]byte(content), new(json.RawMessage))
	number := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		number = 1 + strings.Count(content[:max(syntax.Offset-1, 0)], "\n")
	}
	return src.Errorf(number, "the JSON is damaged: %w", err)
}
