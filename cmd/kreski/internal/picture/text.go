package picture

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The Go fonts have nearly the widths of Helvetica, which SVG and EPS name, so
// one measurement serves every format.
var (
	regularFont = sync.OnceValue(func() *sfnt.Font { return mustParse(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *sfnt.Font { return mustParse(gobold.TTF) })
)

// em is the size at which glyphs are loaded, in the fonts' own units.
const em = fixed.Int26_6(2048)

func mustParse(ttf []byte) *sfnt.Font {
	parsed, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the fonts are part of the program
	}
	return parsed
}

func typeface(bold bool) *sfnt.Font {
	if bold {
		return boldFont()
	}
	return regularFont()
}

// glyphOf returns r's glyph, or the font's empty box if it has none, and its width in ems.
func glyphOf(face *sfnt.Font, buf *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	glyph, _ := face.GlyphIndex(buf, r)
	advance, _ := face.GlyphAdvance(buf, glyph, em, font.HintingNone)
	return glyph, float64(advance) / float64(em)
}

func textWidth(text string, size float64, bold bool) float64 {
	var buf sfnt.Buffer
	width := 0.0
	for _, r := range text {
		_, advance := glyphOf(typeface(bold), &buf, r)
		width += advance * size
	}
	return width
}

// pen receives an outline to be filled.
type pen interface {
	moveTo(p xy)
	lineTo(p xy)
	curveTo(control1, control2, p xy)
}

// trace gives the outlines of the label's letters to a pen.
func (l label) trace(to pen) {
	var buf sfnt.Buffer
	face := typeface(l.bold)
	at := l.at.minus(xy{l.align * textWidth(l.text, l.size, l.bold), 0})
	place := func(p fixed.Point26_6) xy {
		return at.plus(xy{float64(p.X), float64(p.Y)}.times(l.size / float64(em)))
	}
	for _, r := range l.text {
		glyph, advance := glyphOf(face, &buf, r)
		segments, _ := face.LoadGlyph(&buf, glyph, em, nil)
		var last xy
		for _, segment := range segments {
			p := place(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				to.moveTo(p)
			case sfnt.SegmentOpLineTo:
				to.lineTo(p)
			default: // TrueType's only curves are quadratic
				control := p.times(2.0 / 3)
				p = place(segment.Args[1])
				to.curveTo(last.times(1.0/3).plus(control), p.times(1.0/3).plus(control), p)
			}
			last = p
		}
		at.x += advance * l.size
	}
}

// maxTextLength keeps a heading from swamping its picture.
const maxTextLength = 600

// plain makes users' text one short line without control characters.
func plain(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
	runes := []rune(strings.Join(strings.Fields(visible), " "))
	if len(runes) > maxTextLength {
		return string(runes[:maxTextLength]) + "..."
	}
	return string(runes)
}

// wrap breaks text into rows that fit, between words where it can.
func wrap(text string, width, size float64, bold bool) []string {
	var rows []string
	for rest := []rune(text); len(rest) > 0; {
		end, space := 1, 0
		for ; end < len(rest) && textWidth(string(rest[:end+1]), size, bold) <= width; end++ {
			if rest[end] == ' ' {
				space = end
			}
		}
		if end < len(rest) && rest[end] != ' ' && space > 0 {
			end = space
		}
		rows = append(rows, string(rest[:end]))
		rest = []rune(strings.TrimSpace(string(rest[end:])))
	}
	return rows
}
