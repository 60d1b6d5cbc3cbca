package certificates

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"kreski/model"
)

// maxOpenSplits bounds a Cover's memory.
const maxOpenSplits = 1 << 22

// Errors of Cover.Close.
var (
	ErrOverlap   = errors.New("it overlaps another leaf")
	errScattered = errors.New("too many splits are half closed at once")
)

// Cover tracks which cases the leaves so far have closed, in whatever order they
// come. Its one rule: a case is closed when both sides of one split of it are.
// Closed subtrees are forgotten, so only the ragged edge takes memory. The zero
// value has nothing closed.
type Cover struct {
	roots map[Box]*Branch
	open  int
}

// Branch is what is known of one case. Nil means nothing.
type Branch struct {
	closed bool
	split  model.Point
	sides  [2]*Branch
}

// Closed reports whether the case is closed.
func (b *Branch) Closed() bool { return b != nil && b.closed }

// Split returns the split of a case that is partly closed, and its two sides.
func (b *Branch) Split() (model.Point, [2]*Branch) { return b.split, b.sides }

// Root returns what is known of a box's root case.
func (c *Cover) Root(box Box) *Branch { return c.roots[box] }

// Boxes lists the boxes that have any leaf, by width, height and margin.
func (c *Cover) Boxes() []Box {
	return slices.SortedFunc(maps.Keys(c.roots), func(a, b Box) int {
		return cmp.Or(a.Width-b.Width, a.Height-b.Height, a.Margin-b.Margin)
	})
}

// Close records a leaf. After an error the cover is of no further use.
func (c *Cover) Close(box Box, path []Turn) error {
	root, err := c.close(c.roots[box], path)
	if c.roots == nil {
		c.roots = map[Box]*Branch{}
	}
	c.roots[box] = root
	return err
}

func (c *Cover) close(b *Branch, path []Turn) (*Branch, error) {
	switch {
	case b == nil && len(path) == 0:
		return &Branch{closed: true}, nil
	case b == nil:
		if c.open++; c.open > maxOpenSplits {
			return nil, errScattered
		}
		b = &Branch{split: path[0].Point}
	case b.closed || len(path) == 0 || b.split != path[0].Point:
		return b, ErrOverlap
	}
	var err error
	side := path[0].Side
	b.sides[side], err = c.close(b.sides[side], path[1:])
	if err == nil && b.sides[0].Closed() && b.sides[1].Closed() {
		c.open--
		*b = Branch{closed: true}
	}
	return b, err
}

// Gap returns the path to a case that no leaf touches. The case must not be closed.
func (b *Branch) Gap() []Turn {
	var path []Turn
	for b != nil {
		turn := Turn{Point: b.split}
		if b.sides[0].Closed() {
			turn.Side = 1
		}
		path, b = append(path, turn), b.sides[turn.Side]
	}
	return path
}
