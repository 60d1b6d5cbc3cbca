package gamefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kreski/model/internal/text"
)

// jsonReader walks a JSON object, and knows on which line each value stands.
type jsonReader struct {
	src     *text.Source
	content string
	// firstLine is the file's line at which content starts, or 0 if content was unpacked.
	firstLine int
	// The last answer of line, so that asking in order takes linear time.
	counted, newlines int
}

type jsonValue struct {
	raw    json.RawMessage
	offset int
}

func (v jsonValue) text() string { return jsonText(v.raw) }

func (r *jsonReader) line(offset int) int {
	if r.firstLine == 0 {
		return 0
	}
	if offset < r.counted {
		r.counted, r.newlines = 0, 0
	}
	r.newlines += strings.Count(r.content[r.counted:offset], "\n")
	r.counted = offset
	return r.firstLine + r.newlines
}

func (r *jsonReader) errorAt(v jsonValue, err error) error {
	return r.src.Errorf(r.line(v.offset), "%w", err)
}

// fields returns the object's values by their keys. Null counts as missing. None of the known keys may come twice.
func (r *jsonReader) fields(known ...string) (map[string]jsonValue, error) {
	if data := []byte(r.content); !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		var at jsonValue
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at.offset = max(int(syntax.Offset)-1, 0)
		}
		if strings.Contains(err.Error(), "exceeded max depth") {
			return nil, r.errorAt(at, errors.New("the JSON is nested deeper than the limit of 10000"))
		}
		err = fmt.Errorf("the JSON is damaged: %w", err)
		if r.firstLine > 0 && !strings.Contains(r.content, `"moves"`) { // it may be a layout, in YAML's flow style
			err = fmt.Errorf("%w: %w", ErrNotAGame, err)
		}
		return nil, r.errorAt(at, err)
	}
	decoder := json.NewDecoder(strings.NewReader(r.content))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, r.src.Errorf(0, "%w: the JSON is not an object", ErrNotAGame)
	}
	fields := map[string]jsonValue{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, r.src.Errorf(0, "%w", err)
		}
		value, err := nextValue(decoder, 0)
		if err != nil {
			return nil, r.src.Errorf(0, "%w", err)
		}
		key, _ := token.(string)
		if _, twice := fields[key]; twice && slices.Contains(known, key) {
			return nil, r.errorAt(value, fmt.Errorf("%q is given twice", key))
		}
		if string(value.raw) != "null" {
			fields[key] = value
		}
	}
	return fields, nil
}

// respell gives each known key that is missing the value of a key that differs from it only in case or
// spaces, if just one does. Beside the exact key, such a key is an unknown one.
func respell[V any](fields map[string]V, known ...string) {
	for _, want := range known {
		if _, exact := fields[want]; exact {
			continue
		}
		var alike []V
		for key, value := range fields {
			if strings.EqualFold(strings.TrimSpace(key), want) {
				alike = append(alike, value)
			}
		}
		if len(alike) == 1 {
			fields[want] = alike[0]
		}
	}
}

// elements visits a list, and puts the place on the first error.
func (r *jsonReader) elements(list jsonValue, visit func(jsonValue) error) error {
	decoder := json.NewDecoder(bytes.NewReader(list.raw))
	if open, err := decoder.Token(); err != nil || open != json.Delim('[') {
		return r.errorAt(list, fmt.Errorf("expected a list, not %s", text.Quote(list.text())))
	}
	for decoder.More() {
		element, err := nextValue(decoder, list.offset)
		if err == nil {
			err = visit(element)
		}
		if err != nil {
			return r.errorAt(element, err)
		}
	}
	return nil
}

func nextValue(decoder *json.Decoder, base int) (v jsonValue, err error) {
	err = decoder.Decode(&v.raw)
	v.offset = base + int(decoder.InputOffset()) - len(v.raw)
	return v, err
}

// jsonText is a string's content, or any other value's JSON on one line.
func jsonText(raw json.RawMessage) string {
	var s string
	var compact bytes.Buffer
	switch {
	case len(raw) == 0:
	case raw[0] == '"' && json.Unmarshal(raw, &s) == nil:
	case (raw[0] == '{' || raw[0] == '[') && json.Compact(&compact, raw) == nil:
		s = compact.String()
	default:
		s = string(raw)
	}
	return s
}

func jsonString(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	// Readers drop a bare byte-order mark, wherever it stands.
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\ufeff", `\ufeff`)
}
