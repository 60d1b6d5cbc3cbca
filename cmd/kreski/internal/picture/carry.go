package picture

import (
	"strings"

	"kreski/model"
	"kreski/model/gamefile"
	"kreski/model/layoutfile"
)

// file returns what the board shows as a game file, or as a layout file if it has no
// lines, for an SVG to carry. It is empty if the board is not just a position.
func (b Board) file() string {
	g := b.Game
	g.Moves = g.Moves[:b.Moves]
	var file strings.Builder
	var err error
	switch {
	case b.Caption != "":
	case len(g.Moves) == 0:
		err = layoutfile.Write(&file, model.Layout{Name: g.Notes.Title, Variant: g.Variant, Rules: g.Rules, Dots: g.Start})
	default:
		if g.Rules == model.Borrow {
			g.Start = nil // a game file holds no loose dots
		}
		err = gamefile.Write(&file, g, gamefile.Native)
	}
	if err != nil {
		return "" // no file holds it, as for a board without dots, and the picture is still good
	}
	return file.String()
}
