package text

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// svgStart matches up to the root of an SVG picture, past any declaration and comments.
var svgStart = regexp.MustCompile(`^\s*(?:(?s:<!--.*?-->|<[?!][^>]*>)\s*)*<(?:svg:)?svg[\s>]`)

// carriers are the ids of the metadata in which a picture may carry a file: our own, and that of MSR's program.
var carriers = map[string]bool{"kreski": true, "morpion-solitaire-record": true}

// carried returns the file that an SVG picture carries, with its lines where they were.
// It reads no further, so the rest of the picture may be missing.
func carried(svg string) (string, error) {
	decoder := xml.NewDecoder(strings.NewReader(svg))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil }
	for {
		token, err := decoder.Token()
		if element, ok := token.(xml.StartElement); ok && isCarrier(element) {
			line, _ := decoder.InputPos()
			var content string
			if err = decoder.DecodeElement(&content, &element); err == nil {
				return strings.Repeat("\n", line-1) + content, nil
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			return "", errors.New("this is an SVG picture that carries no game and no layout: open the file that it was drawn from")
		case err != nil:
			return "", fmt.Errorf("this is an SVG picture, and no game can be read from it: %w", err)
		}
	}
}

func isCarrier(element xml.StartElement) bool {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "id" {
			return element.Name.Local == "metadata" && carriers[attribute.Value]
		}
	}
	return false
}
