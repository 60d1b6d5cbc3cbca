package picture

import (
	"bytes"
	"fmt"
	"image/color"
	"strings"
	"unicode"
)

// epsProlog defines a short operator for each shape. PostScript's Latin-1 differs
// from ISO's in three places, which the encoding puts right.
const epsProlog = `%%DocumentNeededResources: font Helvetica Helvetica-Bold
%%LanguageLevel: 2
%%EndComments
%%BeginProlog
/kreski 16 dict def kreski begin
/latin { findfont dup length dict copy dup /FID undef dup /Encoding ISOLatin1Encoding 256 array copy
  dup 39 /quotesingle put dup 45 /hyphen put dup 96 /grave put put definefont pop } bind def
/C { 3 { 255 div 3 1 roll } repeat setrgbcolor } bind def
/S { setlinewidth moveto lineto stroke } bind def
/D { 0 360 arc fill } bind def
/T { selectfont gsave translate 1 -1 scale 1 index stringwidth pop mul neg 0 moveto show grestore } bind def
end
%%EndProlog
kreski begin gsave newpath
/Regular /Helvetica latin /Bold /Helvetica-Bold latin
`

func writeEPS(out *bytes.Buffer, s *scene) {
	fmt.Fprintf(out, "%%!PS-Adobe-3.0 EPSF-3.0\n%%%%Creator: kreski\n%%%%BoundingBox: 0 0 %g %g\n", s.size.x, s.size.y)
	out.WriteString(epsProlog)
	fmt.Fprintf(out, "0 %g translate 1 -1 scale\n", s.size.y)
	eps := &epsWriter{out: out}
	eps.draw(box{hi: s.size, ink: paper})
	for _, shape := range s.shapes {
		eps.draw(shape)
	}
	out.WriteString("grestore end showpage\n%%EOF\n")
}

type epsWriter struct {
	out *bytes.Buffer
	ink color.RGBA
}

func (e *epsWriter) draw(shape shape) {
	switch v := shape.(type) {
	case stroke:
		e.use(v.ink)
		e.op("S", v.to.x, v.to.y, v.from.x, v.from.y, v.width)
	case disc:
		e.use(v.ink)
		e.op("D", v.centre.x, v.centre.y, v.radius)
	case box:
		e.use(v.ink)
		e.op("rectfill", v.lo.x, v.lo.y, v.hi.x-v.lo.x, v.hi.y-v.lo.y)
	case label:
		e.use(v.ink)
		e.write(v)
	}
}

// write sets Latin-1 as text. The standard fonts hold no more, so other alphabets go as outlines.
func (e *epsWriter) write(l label) {
	if strings.ContainsFunc(l.text, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		l.trace(e)
		e.op("fill")
		return
	}
	face := "/Regular"
	if l.bold {
		face = "/Bold"
	}
	e.out.WriteString(postScriptString(l.text) + " ")
	e.op(face+" "+number(l.size)+" T", l.align, l.at.x, l.at.y)
}

func (e *epsWriter) use(ink color.RGBA) {
	if ink != e.ink {
		e.ink = ink
		e.op("C", float64(ink.R), float64(ink.G), float64(ink.B))
	}
}

func (e *epsWriter) op(name string, operands ...float64) {
	for _, v := range operands {
		e.out.WriteString(number(v) + " ")
	}
	e.out.WriteString(name + "\n")
}

func (e *epsWriter) moveTo(p xy)        { e.op("moveto", p.x, p.y) }
func (e *epsWriter) lineTo(p xy)        { e.op("lineto", p.x, p.y) }
func (e *epsWriter) curveTo(a, b, p xy) { e.op("curveto", a.x, a.y, b.x, b.y, p.x, p.y) }

// postScriptString quotes Latin-1 text so that nothing in it can end the string.
func postScriptString(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' || strings.ContainsRune(`()\%`, r) {
			fmt.Fprintf(&quoted, `\%03o`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return "(" + quoted.String() + ")"
}
