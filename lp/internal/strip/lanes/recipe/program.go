// Package recipe states the solver's inner loops once, as straight-line programs
// on vectors of integers. The generator compiles them to AVX2, AVX-512 and NEON, and
// package lanes can interpret them, so every kernel computes the very same bits.
//
// A kernel's breadth is the number of vectors, one or two, that it takes side by side.
// Each value and each place of its programs is so many.
package recipe

// Lanes is the number of 16-bit integers in a vector. Wide operations take it as
// half as many of 32 bits.
const Lanes = 16

// Vector is what every operation works on.
type Vector [Lanes]int16

// Op is an operation on vectors, lane by lane unless it says otherwise.
type Op uint8

// The operations. Processors differ on the product of -2^15 with itself, so no program may form it.
const (
	Load Op = iota
	Store
	Add // wraps round
	Sub
	AddSat // stops at the ends of the range
	SubSat
	Max
	Min
	MinUnsigned
	MulLow   // the low half of the product
	MulHigh  // the unsigned product over 2^16, rounded down
	MulRound // the product over 2^15, rounded
	And
	AndNot   // B without the bits of A
	Whole    // A shifted right by FractionBits
	Shuffle  // the lanes of A that B picks, within each half; see Pick
	Swap     // A with its halves exchanged
	MulPairs // wide: the products of two neighbouring lanes, added
	LoadWide // wide: half a vector of 16-bit integers
	AddWide
	MaxWide
	GreaterWide // all ones where A > B
	Firsts      // at a breadth of two: A's first vector, and B's
	Seconds
)

// Array numbers an argument of a program.
type Array uint8

// MaxArrays bounds the arguments. The first is always the constants.
const MaxArrays = 6

// Place is one vector of an array, counted from where the array stands in this round.
type Place struct {
	Array Array
	Index int
}

// Value is the result of an instruction, by its number from 1.
type Value int

const none Value = 0

// Instruction is one operation. A load or a store has a place, and a store stores A.
type Instruction struct {
	Op   Op
	A, B Value
	At   Place
}

// Program is the body of a loop. It stores to a place at most once, and only what depends on every
// use of that place's loaded value, so a compiler may take any order that the operands allow.
type Program struct {
	Name string
	// Code starts with an unused instruction, so that a Value indexes it.
	Code []Instruction
	// Strides are the vectors by which each array moves on after a round.
	Strides [MaxArrays]int
	// Alternate exchanges the arrays from and to after a round.
	Alternate bool

	known map[Instruction]Value
}

func newProgram(name string) *Program {
	return &Program{Name: name, Code: make([]Instruction, 1), known: map[Instruction]Value{}}
}

// Tape is the number of vectors that a smooth pass records in a round.
func (p *Program) Tape() int { return p.Strides[tape] }

// emit appends an instruction, unless the program has already computed the same.
func (p *Program) emit(in Instruction) Value {
	if v, ok := p.known[in]; ok {
		return v
	}
	p.Code = append(p.Code, in)
	p.known[in] = Value(len(p.Code) - 1)
	return p.known[in]
}

func (p *Program) do(op Op, a, b Value) Value { return p.emit(Instruction{Op: op, A: a, B: b}) }

func (p *Program) load(a Array, index int) Value {
	return p.emit(Instruction{Op: Load, At: Place{a, index}})
}

func (p *Program) constant(index int) Value { return p.load(constants, index) }

func (p *Program) store(a Array, index int, v Value) {
	p.emit(Instruction{Op: Store, A: v, At: Place{a, index}})
}

// join combines two values of which either may be none.
func (p *Program) join(op Op, a, b Value) Value {
	if a == none || b == none {
		return a + b
	}
	return p.do(op, a, b)
}

// Operands lists the values that an instruction reads.
func (in Instruction) Operands() []Value {
	switch {
	case in.B != none:
		return []Value{in.A, in.B}
	case in.A != none:
		return []Value{in.A}
	}
	return nil
}

// All lists every program for a breadth, in the order of their numbers.
func All(breadth int) []*Program {
	all := []*Program{Update: update(breadth), Earn: earn(breadth), Price: price(), Unprice: unprice()}
	for a := range Automata {
		for _, g := range []*graph{stepGraph(a), endGraph(a)} {
			all = append(all, g.smooth(), g.retrace(), g.longest(), g.complete())
		}
	}
	return all
}

// The numbers of the programs. Each automaton has Passes of them for a step of its
// walks, from Walks + 2*Passes*automaton on, and then as many for their end.
const (
	Update = iota
	Earn
	Price
	Unprice
	Walks
)

// The passes over a walk.
const (
	// Smooth finds the longest paths with every maximum rounded off, and fills the tape.
	Smooth = iota
	// Retrace turns the tape into Smooth's gradient: each feature's expected value.
	Retrace
	// Longest finds the longest paths of half the lanes exactly, and keeps every state.
	Longest
	// Complete goes back over Longest's states, for the longest path with and without each dot.
	Complete
	Passes
)
