// Package shape fixes how the kernels' arrays are laid out, for the generator,
// the kernels and their caller alike. Every size counts vectors: one float32 for
// each lane.
package shape

// A row of weights, or of gradients, has one slot for each feature that a step of
// a strip can complete. A and B are the strip's two tracks. A diagonal strip uses
// only the first DiagonalSlots.
const (
	DotA    = iota
	DotB    // DotA + 1, and so on for every pair of slots
	AlongA  // the pair along track A
	AlongB  //
	LineA   // the line whose second dot this is
	LineB   //
	Rung    // the pair of this step's two points
	CrossAB // the pair of A's last point and B's new one
	CrossBA //
	PinchAB // the pinch whose dots are those of CrossAB
	PinchBA //
	Slots

	DiagonalSlots = CrossBA
)

// A walk of n steps has n+1 rows. The last holds what a track earns by staying empty.
const (
	EmptyA = DotA
	EmptyB = DotB
)

// Masks is the length of a row of masks: what each track earns for having no dot
// at that step. The last row's first mask is earned when both tracks stay empty.
const Masks = 2

// Tape bounds the choices that one step records for the backward pass.
const Tape = 64

// MaxStates bounds the states of a strip.
const MaxStates = 49

// The work array holds constants, arguments and results, then room for the walk.
const (
	Zero = iota
	One
	Two
	Quarter
	MinusQuarter
	Impossible
	DotBase  // added to the weight of every dot
	LineBase // added to the weight of every line
	Result   // a walk's value, or an update's sum of means
	Step
	Momentum
	Scale
	Fraction // 1 / the number of strips that see a feature
	From
	To    = From + MaxStates
	Spill = To + MaxStates
	Work  = Spill + 128
)

// Never is the weight of what cannot happen. Sums of it stay finite.
const Never = -1e12
