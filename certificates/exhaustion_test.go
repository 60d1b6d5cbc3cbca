package certificates

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"

	"kreski/model"
)

func TestAShapeIsLaidOutAsSpecified(t *testing.T) {
	shape := Shape{Dots: []model.Point{{X: 1, Y: 2}}, Bound: 9, Positions: 5_000_000_007, Copies: []Placement{{7, model.Point{X: -3, Y: 4}}}}
	frame, err := shape.Pack()
	if numbers, _ := frame.Unpack(); err != nil || !slices.Equal(numbers, []int32{9, 5, 7, 1, 1, 2, 7, -3, 4}) {
		t.Errorf("got %v, %v", numbers, err)
	}
	if again, err := frame.Shape(); err != nil || !reflect.DeepEqual(again, shape) {
		t.Errorf("read back %v, %v", again, err)
	}
	shape.Positions = math.MaxInt64
	if _, err := shape.Pack(); err == nil {
		t.Error("a number past 32 bits was packed")
	}
}

func TestMalformedShapesAreRefused(t *testing.T) {
	for name, numbers := range map[string][]int32{
		"empty":               {},
		"a negative bound":    {-1, 0, 1, 1, 0, 0, 0, 0, 0},
		"negative billions":   {0, -1, 1, 1, 0, 0, 0, 0, 0},
		"a billion units":     {0, 0, billion, 1, 0, 0, 0, 0, 0},
		"no dots":             {0, 0, 1, 0, 0, 0, 0},
		"dots past the frame": {0, 0, 1, math.MaxInt32, 0, 0, 0, 0, 0},
		"no copies":           {0, 0, 1, 1, 0, 0},
		"a copy cut short":    {0, 0, 1, 1, 0, 0, 0, 0, 0, 0},
		"a ninth symmetry":    {0, 0, 1, 1, 0, 0, 8, 0, 0},
		"a negative symmetry": {0, 0, 1, 1, 0, 0, -256, 0, 0},
	} {
		frame, _ := Pack(numbers)
		if shape, err := frame.Shape(); err == nil {
			t.Errorf("%s: read as %v", name, shape)
		}
	}
}

// A shape that is read has lost none of its frame.
func FuzzShape(f *testing.F) {
	f.Add([]byte{18, 10, 14, 2, 2, 4, 14, 5, 8})
	f.Fuzz(func(t *testing.T, plain []byte) {
		var numbers []int32
		for n, size := binary.Varint(plain); size > 0; n, size = binary.Varint(plain) {
			numbers, plain = append(numbers, int32(n)), plain[size:]
		}
		frame, _ := Pack(numbers)
		if shape, err := frame.Shape(); err == nil {
			if again, err := shape.Pack(); err != nil || !slices.Equal(again, frame) {
				t.Errorf("%v reads as %v, which packs differently (%v)", numbers, shape, err)
			}
		}
	})
}
