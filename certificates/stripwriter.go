package certificates

import "errors"

// LeafWriter collects leaves of one box into a frame.
type LeafWriter struct {
	numbers []int32
	offsets []int32
}

// Reset starts an empty frame for a box.
func (w *LeafWriter) Reset(box Box) {
	w.numbers = append(w.numbers[:0], int32(box.Width), int32(box.Height), int32(box.Margin))
	w.offsets = w.offsets[:0]
}

// Len is the count of numbers in the frame so far.
func (w *LeafWriter) Len() int { return len(w.numbers) }

// Offsets are those that the next leaf's are stored against. None means all zero.
func (w *LeafWriter) Offsets() []int32 { return w.offsets }

// Add appends a leaf. After an error the frame must be Reset.
func (w *LeafWriter) Add(leaf Leaf) error {
	w.numbers = append(w.numbers, int32(len(leaf.Path)))
	for _, turn := range leaf.Path {
		w.numbers = append(w.numbers, int32(turn.Point.X), int32(turn.Point.Y), int32(turn.Side))
	}
	if w.numbers = append(w.numbers, leaf.Step); leaf.Step == 0 {
		return nil
	}
	if len(w.offsets) == 0 {
		w.offsets = append(w.offsets, make([]int32, len(leaf.Offsets))...)
	}
	if len(leaf.Offsets) != len(w.offsets) {
		return errors.New("the leaves of a frame differ in their number of offsets")
	}
	w.numbers = append(w.numbers, leaf.Scale, leaf.Lambda, int32(len(leaf.Mu)))
	w.numbers = append(append(w.numbers, leaf.Mu...), int32(len(leaf.Offsets)))
	for i, offset := range leaf.Offsets {
		change := (offset - w.offsets[i]) / leaf.Step
		if int64(w.offsets[i])+int64(change)*int64(leaf.Step) != int64(offset) {
			return errors.New("an offset is not a whole number of steps from the previous leaf's")
		}
		w.numbers, w.offsets[i] = append(w.numbers, change), offset
	}
	return nil
}

// Frame compresses the leaves.
func (w *LeafWriter) Frame() (Frame, error) { return Pack(w.numbers) }
