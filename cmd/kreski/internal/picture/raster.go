package picture

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/vector"
)

const (
	pngScale   = 3
	maxPNGSide = 6000
)

func writePNG(ctx context.Context, out *bytes.Buffer, s *scene, scale float64) error {
	r := newRaster(s.size, cmp.Or(scale, pngScale), maxPNGSide)
	if err := r.paint(ctx, s, r.image.Rect); err != nil {
		return err
	}
	return png.Encode(out, r.image)
}

// raster paints scenes on an image. It is the pen of its own shapes.
type raster struct {
	image *image.RGBA
	scale float64
	// filler covers only the pixels of one shape, whose first is corner.
	filler vector.Rasterizer
	corner xy
}

// newRaster lowers the scale if need be, to keep within maxSide pixels.
func newRaster(size xy, scale, maxSide float64) *raster {
	scale = min(scale, maxSide/max(size.x, size.y))
	pixels := image.Rect(0, 0, max(1, int(size.x*scale)), max(1, int(size.y*scale)))
	return &raster{image: image.NewRGBA(pixels), scale: scale}
}

// pixelsOf returns the pixels that a shape may touch.
func (r *raster) pixelsOf(s shape) image.Rectangle {
	lo, hi := s.bounds()
	lo, hi = lo.times(r.scale), hi.times(r.scale)
	return image.Rect(int(math.Floor(lo.x)), int(math.Floor(lo.y)), int(math.Ceil(hi.x)), int(math.Ceil(hi.y))).Intersect(r.image.Rect)
}

// paint redraws the part of the scene that is within area. It fails only if the context ends.
func (r *raster) paint(ctx context.Context, s *scene, area image.Rectangle) error {
	draw.Draw(r.image, area, image.NewUniform(paper), image.Point{}, draw.Src)
	for _, shape := range s.shapes {
		pixels := r.pixelsOf(shape).Intersect(area)
		if pixels.Empty() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		r.corner = xy{float64(pixels.Min.X), float64(pixels.Min.Y)}
		r.filler.Reset(pixels.Dx(), pixels.Dy())
		ink := r.outline(shape)
		r.filler.ClosePath()
		r.filler.Draw(r.image, pixels, image.NewUniform(ink), image.Point{})
	}
	return nil
}

func (r *raster) outline(shape shape) (ink color.RGBA) {
	switch v := shape.(type) {
	case stroke:
		side := v.to.minus(v.from).unit().turned().times(v.width / 2)
		r.polygon(v.from.plus(side), v.to.plus(side), v.to.minus(side), v.from.minus(side))
		ink = v.ink
	case disc:
		r.circle(v.centre, v.radius)
		ink = v.ink
	case box:
		r.polygon(v.lo, xy{v.hi.x, v.lo.y}, v.hi, xy{v.lo.x, v.hi.y})
		ink = v.ink
	case label:
		v.trace(r)
		ink = v.ink
	}
	return ink
}

func (r *raster) polygon(first xy, rest ...xy) {
	r.moveTo(first)
	for _, p := range rest {
		r.lineTo(p)
	}
}

// circle is a polygon whose sides are too short to see. The filler's own curves
// are cut more coarsely.
func (r *raster) circle(centre xy, radius float64) {
	const sides = 48
	r.moveTo(centre.plus(xy{radius, 0}))
	for k := 1.0; k < sides; k++ {
		sin, cos := math.Sincos(2 * math.Pi * k / sides)
		r.lineTo(centre.plus(xy{cos, sin}.times(radius)))
	}
}

func (r *raster) pixel(p xy) (x, y float32) {
	p = p.times(r.scale).minus(r.corner)
	return float32(p.x), float32(p.y)
}

func (r *raster) moveTo(p xy) { r.filler.MoveTo(r.pixel(p)) }
func (r *raster) lineTo(p xy) { r.filler.LineTo(r.pixel(p)) }

func (r *raster) curveTo(a, b, p xy) {
	ax, ay := r.pixel(a)
	bx, by := r.pixel(b)
	x, y := r.pixel(p)
	r.filler.CubeTo(ax, ay, bx, by, x, y)
}
