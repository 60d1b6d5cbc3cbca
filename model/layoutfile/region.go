package layoutfile

import (
	"fmt"
	"regexp"
	"strconv"

	"kreski/model"
)

var (
	boxPattern   = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)\s*(?::\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*)?$`)
	pointPattern = regexp.MustCompile(`^\s*\(?\s*([-+]?\d+)\s*,\s*([-+]?\d+)\s*\)?\s*$`)
)

// LoadRegion reads "WxH", or "WxH:a,b,c,d" with the corner cuts clockwise from
// the upper left, or else the file at that path, whose dots are the region's
// points. The region's bounding box is at (0,0).
func LoadRegion(spec string) (region *model.Region, warnings []string, err error) {
	if m := boxPattern.FindStringSubmatch(spec); m != nil {
		var n [6]int
		for i, digits := range m[1:] {
			n[i], _ = strconv.Atoi(digits) // a cut left out is 0, and a huge number stays huge
		}
		region, err = model.Octagon(n[0], n[1], [4]int(n[2:]))
	} else {
		var file File
		if file, err = Load(spec, Options{}); err == nil {
			region, err = model.NewRegion(file.Layouts[0].Dots)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return region.At(model.Point{}), warnings, nil
}

// ParsePoint reads "x,y".
func ParsePoint(s string) (model.Point, error) {
	m := pointPattern.FindStringSubmatch(s)
	if m == nil {
		return model.Point{}, fmt.Errorf("a point is two whole numbers, as in 3,-4, not %q", s)
	}
	var p model.Point
	p.X, _ = strconv.Atoi(m[1]) // a huge number stays huge
	p.Y, _ = strconv.Atoi(m[2])
	if !p.InRange() {
		return model.Point{}, fmt.Errorf("the point %s is past the limit of %d for a coordinate", s, model.MaxCoordinate)
	}
	return p, nil
}
