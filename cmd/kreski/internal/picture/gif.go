package picture

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
)

const (
	gifScale   = 1.75
	maxGIFSide = 1600
	// Delays are in hundredths of a second.
	firstDelay, lastDelay = 100, 400
	minDelay, maxDelay    = 12, 60
	gameDuration          = 3000
)

// writeGIF animates a board, and gives any other figure one frame.
func writeGIF(ctx context.Context, out *bytes.Buffer, figure Figure, opts Options) error {
	stages := []Figure{figure}
	if board, ok := figure.(Board); ok {
		stages = board.stages()
	}
	last := compose(stages[len(stages)-1], opts)
	r := newRaster(last.size, cmp.Or(opts.Scale, gifScale), maxGIFSide)
	if err := r.paint(ctx, last, r.image.Rect); err != nil {
		return err
	}
	inks := newQuantiser(r.image, last.inks.latest)

	film := gif.GIF{Config: image.Config{ColorModel: inks.palette, Width: r.image.Rect.Dx(), Height: r.image.Rect.Dy()}}
	var before *scene
	for _, stage := range stages {
		now := compose(stage, opts)
		frame, err := inks.frame(ctx, r, now, r.changes(before, now))
		if err != nil {
			return err
		}
		film.Image = append(film.Image, frame)
		film.Delay = append(film.Delay, min(max(gameDuration/len(stages), minDelay), maxDelay))
		film.Disposal = append(film.Disposal, gif.DisposalNone)
		before = now
	}
	film.Delay[0], film.Delay[len(stages)-1] = firstDelay, lastDelay
	return gif.EncodeAll(out, &film)
}

// changes returns areas that hold all that differs between two scenes: one at least.
func (r *raster) changes(before, now *scene) []image.Rectangle {
	if before == nil {
		return []image.Rectangle{r.image.Rect}
	}
	count := make(map[shape]int, len(now.shapes))
	for _, s := range before.shapes {
		count[s]--
	}
	for _, s := range now.shapes {
		count[s]++
	}
	areas := []image.Rectangle{image.Rect(0, 0, 1, 1)}
	for _, s := range slices.Concat(before.shapes, now.shapes) {
		if count[s] == 0 {
			continue
		}
		area := r.pixelsOf(s)
		if i := slices.IndexFunc(areas, area.Overlaps); i >= 0 {
			areas[i] = areas[i].Union(area)
		} else {
			areas = append(areas, area)
		}
	}
	return areas
}

// quantiser maps colours to a GIF's palette, whose first entry is transparent.
type quantiser struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
	// shown is what the frames so far have left on the screen.
	shown *image.Paletted
}

// newQuantiser takes the sample's commonest colours, skipping those next to one that it has.
func newQuantiser(sample *image.RGBA, extra color.RGBA) *quantiser {
	count := map[uint32]int{}
	for pixel := range slices.Chunk(sample.Pix, 4) {
		count[uint32(pixel[0])<<16|uint32(pixel[1])<<8|uint32(pixel[2])]++
	}
	commonest := slices.SortedFunc(maps.Keys(count), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(count[b], count[a]), cmp.Compare(a, b))
	})
	q := &quantiser{palette: color.Palette{color.RGBA{}, extra}, nearest: map[color.RGBA]uint8{}}
	taken := map[uint32]bool{}
	for _, hex := range commonest {
		if cell := hex & 0xf0f0f0; !taken[cell] && len(q.palette) < 256 {
			taken[cell] = true
			q.palette = append(q.palette, rgb(hex))
		}
	}
	q.shown = image.NewPaletted(sample.Rect, q.palette)
	return q
}

// frame paints the areas of a scene, and leaves transparent whatever has not changed.
func (q *quantiser) frame(ctx context.Context, r *raster, s *scene, areas []image.Rectangle) (*image.Paletted, error) {
	var all image.Rectangle
	for _, area := range areas {
		all = all.Union(area)
	}
	frame := image.NewPaletted(all, q.palette)
	for _, area := range areas {
		if err := r.paint(ctx, s, area); err != nil {
			return nil, err
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if i := q.index(r.image.RGBAAt(x, y)); i != q.shown.ColorIndexAt(x, y) {
					frame.SetColorIndex(x, y, i)
					q.shown.SetColorIndex(x, y, i)
				}
			}
		}
	}
	return frame, nil
}

func (q *quantiser) index(c color.RGBA) uint8 {
	i, known := q.nearest[c]
	if !known {
		i = uint8(1 + q.palette[1:].Index(c))
		q.nearest[c] = i
	}
	return i
}
