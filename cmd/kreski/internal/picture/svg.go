package picture

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
)

// writeSVG puts a file to carry, if there is one, first: a reader then needs only the start of a large picture.
func writeSVG(out *bytes.Buffer, s *scene, file string) {
	// A point is 4/3 of a CSS pixel, so the SVG and the EPS print at one size.
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g"`+
		` font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" role="img">`+"\n", s.size.x, s.size.y)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(s.title))
	if file != "" {
		fmt.Fprintf(out, "<metadata id=\"kreski\">\n%s</metadata>\n", html.EscapeString(file))
	}
	fmt.Fprintf(out, `<rect width="%g" height="%g" fill="%s"/>`+"\n", s.size.x, s.size.y, hexOf(paper))
	for _, shape := range s.shapes {
		switch v := shape.(type) {
		case stroke:
			fmt.Fprintf(out, `<path d="M%s %sL%s %s" stroke="%s" stroke-width="%s"/>`,
				number(v.from.x), number(v.from.y), number(v.to.x), number(v.to.y), hexOf(v.ink), number(v.width))
		case disc:
			fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="%s" fill="%s"/>`,
				number(v.centre.x), number(v.centre.y), number(v.radius), hexOf(v.ink))
		case box:
			fmt.Fprintf(out, `<rect x="%s" y="%s" width="%s" height="%s" fill="%s"/>`,
				number(v.lo.x), number(v.lo.y), number(v.hi.x-v.lo.x), number(v.hi.y-v.lo.y), hexOf(v.ink))
		case label:
			fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s" fill="%s"%s>%s</text>`,
				number(v.at.x), number(v.at.y), number(v.size), hexOf(v.ink), svgTextStyle(v), html.EscapeString(v.text))
		}
		out.WriteByte('\n')
	}
	out.WriteString("</svg>\n")
}

func svgTextStyle(l label) string {
	style := ""
	switch l.align {
	case alignCentre:
		style = ` text-anchor="middle"`
	case alignRight:
		style = ` text-anchor="end"`
	}
	if l.bold {
		style += ` font-weight="bold"`
	}
	return style
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
