package gamefile

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"unicode"

	"kreski/model"
	"kreski/model/internal/text"
)

const compactPrefix = "MS1:"

func readCompactMSR(src *text.Source, offset int, opts Options) (model.Game, error) {
	line := lineAt(src.Text, offset)
	prefix, encoded, _ := strings.Cut(strings.TrimSpace(text.Plain(src.Text[offset:])), ":")
	if !strings.EqualFold(prefix+":", compactPrefix) {
		return model.Game{}, src.Errorf(line, "the record starts with %s, and this kreski reads %q", text.Quote(prefix+":"), compactPrefix)
	}
	packed, err := base64.RawURLEncoding.DecodeString(strings.Map(urlAlphabet, encoded))
	if err != nil {
		return model.Game{}, src.Errorf(line, "the %s string is cut short, or holds a character that is not base64", compactPrefix)
	}
	rest := bytes.NewReader(packed)
	content, err := io.ReadAll(io.LimitReader(flate.NewReader(rest), maxFileBytes+1))
	switch {
	case len(content) > maxFileBytes:
		return model.Game{}, src.Errorf(line, "the record inflates past the limit of %d MiB", maxFileBytes>>20)
	case err != nil:
		return model.Game{}, src.Errorf(line, "the %s string is damaged or cut short", compactPrefix)
	case rest.Len() > 0:
		return model.Game{}, src.Errorf(line, "more text follows the %s string", compactPrefix)
	}
	return readRecord(&jsonReader{src: src, content: string(content)}, opts)
}

// urlAlphabet undoes wrapping, padding and the other base64 alphabet.
func urlAlphabet(r rune) rune {
	switch {
	case unicode.IsSpace(r), r == '=':
		return -1
	case r == '+':
		return '-'
	case r == '/':
		return '_'
	}
	return r
}

func writeCompactMSR(out *bytes.Buffer, g model.Game) error {
	var record, compact, packed bytes.Buffer
	if err := writeMSR(&record, g); err != nil {
		return err
	}
	if err := json.Compact(&compact, record.Bytes()); err != nil {
		return err
	}
	deflater, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return err
	}
	if _, err := compact.WriteTo(deflater); err != nil {
		return err
	}
	if err := deflater.Close(); err != nil {
		return err
	}
	out.WriteString(compactPrefix + base64.RawURLEncoding.EncodeToString(packed.Bytes()) + "\n")
	return nil
}
