package picture

import (
	"image/color"

	"kreski/model"
)

// palette gives each part of a picture its ink.
type palette struct {
	text, muted, grid, bonus, latest color.RGBA
	// lines has two inks a direction, which lines that touch take in turn.
	lines [model.Directions][2]color.RGBA
	// ramp runs from the least value to the greatest, and darkens all the way.
	ramp   []color.RGBA
	series []color.RGBA
}

var paper = rgb(0xffffff)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// colourPalette keeps to hues that colour-blind readers can tell apart.
func colourPalette() palette {
	return palette{
		text: rgb(0x1b1f27), muted: rgb(0x5b6270), grid: rgb(0xe6e9ee), bonus: rgb(0xffd45e), latest: rgb(0xffb3a7),
		lines: [...][2]color.RGBA{
			model.Horizontal: {rgb(0x0f5ea8), rgb(0x62aee8)},
			model.Vertical:   {rgb(0x0a7a58), rgb(0x56c29c)},
			model.Falling:    {rgb(0xc24a08), rgb(0xf2a154)},
			model.Rising:     {rgb(0x8c3f9c), rgb(0xcf93d9)},
		},
		ramp:   []color.RGBA{rgb(0xfff6d8), rgb(0xfbc866), rgb(0xec7a3c), rgb(0xb52f4d), rgb(0x451458)},
		series: []color.RGBA{rgb(0x0f5ea8), rgb(0xc24a08), rgb(0x0a7a58)},
	}
}

func monoPalette() palette {
	black, grey := rgb(0x000000), rgb(0x8c8c8c)
	return palette{
		text: black, muted: rgb(0x444444), grid: rgb(0xe8e8e8), bonus: rgb(0xdcdcdc), latest: rgb(0xbbbbbb),
		lines:  [...][2]color.RGBA{{black, grey}, {black, grey}, {black, grey}, {black, grey}},
		ramp:   []color.RGBA{rgb(0xf2f2f2), rgb(0x111111)},
		series: []color.RGBA{black, rgb(0xaaaaaa), rgb(0x606060)},
	}
}

// shade returns the ramp's ink for a share from 0 to 1.
func (p palette) shade(share float64) color.RGBA {
	place := min(max(share, 0), 1) * float64(len(p.ramp)-1)
	i := min(int(place), len(p.ramp)-2)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*(place-float64(i)) + 0.5) }
	from, to := p.ramp[i], p.ramp[i+1]
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// textOn returns an ink that can be read on the background.
func (p palette) textOn(background color.RGBA) color.RGBA {
	if 299*int(background.R)+587*int(background.G)+114*int(background.B) < 135_000 {
		return paper
	}
	return p.text
}
