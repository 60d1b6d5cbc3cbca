package certificates

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/model"
)

var someBox = Box{7, 5, 2}

func randomLeaves(random *rand.Rand, path []Turn) [][]Turn {
	if random.IntN(9) < len(path) {
		return [][]Turn{slices.Clone(path)}
	}
	split := model.Point{X: random.IntN(4), Y: random.IntN(4)}
	return append(randomLeaves(random, append(path, Turn{split, 0})), randomLeaves(random, append(path, Turn{split, 1}))...)
}

func isPrefix(a, b []Turn) bool { return len(a) <= len(b) && slices.Equal(a, b[:len(a)]) }

func TestOnlyTheLastLeafClosesATree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		leaves := randomLeaves(random, nil)
		random.Shuffle(len(leaves), func(i, j int) { leaves[i], leaves[j] = leaves[j], leaves[i] })
		var cover Cover
		for i, path := range leaves {
			root := cover.Root(someBox)
			if root.Closed() {
				t.Fatalf("%d of %d leaves close the tree", i, len(leaves))
			}
			gap := root.Gap()
			below := func(leaf []Turn) bool { return isPrefix(gap, leaf) }
			if slices.ContainsFunc(leaves[:i], below) || !slices.ContainsFunc(leaves[i:], below) {
				t.Fatalf("%v is no gap", gap)
			}
			if err := cover.Close(someBox, path); err != nil {
				t.Fatal(err)
			}
		}
		if !cover.Root(someBox).Closed() || cover.Root(Box{7, 5, 1}).Closed() || cover.open != 0 || !slices.Equal(cover.Boxes(), []Box{someBox}) {
			t.Fatalf("after every leaf, the cover is %+v", cover)
		}
	}
}

func TestLeavesThatDoNotFormATreeAreRefused(t *testing.T) {
	split := model.Point{X: 1, Y: 2}
	left, right := Turn{split, 0}, Turn{split, 1}
	for name, leaves := range map[string][][]Turn{
		"the root twice":         {nil, nil},
		"one side twice":         {{left}, {left}},
		"a child after the root": {nil, {left}},
		"the root after a child": {{left}, nil},
		"below a leaf":           {{left}, {left, right}},
		"in a forgotten subtree": {{left, left}, {left, right}, {left, left}},
		"another x":              {{left}, {{model.Point{Y: 2}, 1}}},
		"another y":              {{left}, {{model.Point{X: 1}, 1}}},
	} {
		var cover Cover
		for i, path := range leaves {
			if err := cover.Close(someBox, path); errors.Is(err, ErrOverlap) != (i == len(leaves)-1) {
				t.Errorf("%s: leaf %d gives %v", name, i, err)
			}
		}
	}
}

func TestHalfClosedSplitsAreLimited(t *testing.T) {
	cover := Cover{open: maxOpenSplits - 2}
	if err := cover.Close(someBox, make([]Turn, 2)); err != nil {
		t.Fatal(err)
	}
	if err := cover.Close(Box{1, 1, 0}, make([]Turn, 1)); !errors.Is(err, errScattered) || cover.Root(Box{1, 1, 0}).Closed() {
		t.Errorf("one split past the limit gives %v", err)
	}
}
