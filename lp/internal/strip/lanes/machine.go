package lanes

import (
	"math"
	"math/bits"

	"kreski/lp/internal/strip/lanes/recipe"
)

// Step says where each lane finds its weights for one step: the start of a part, in
// numbers from the first record. Track B comes first, then A.
type Step [2][recipe.Lanes]int32

// Group is the strips that are walked at once. Its last step has no dots. Unless it
// is pinned, a lane may hold several strips, one after the other.
type Group struct {
	Automaton recipe.Automaton
	Steps     []Step
	// End holds the weights of the walks' ends, and Empty their gradients.
	End   [3]recipe.Vector
	Empty [2]recipe.Vector
}

// Machine is a kernel with its memory. It is for one goroutine. Each place of its arrays
// has a vector for each group that the kernel walks at once.
type Machine struct {
	// Priced says whether the walks take the records' prices in.
	Priced bool

	kernel                     Kernel
	tapes, states              [recipe.Automata]int
	constants, from, to        []vector
	rows, tape, priceTape      []vector
	history, outcomes, scratch []vector
	arguments                  arrays
	priceWidth                 int
}

// NewMachine returns a machine with its constants in place.
func NewMachine(k Kernel) *Machine {
	m := &Machine{kernel: k}
	m.constants, m.from, m.to = m.places(nil, recipe.Constants), m.places(nil, recipe.MaxStates), m.places(nil, recipe.MaxStates)
	for a := range recipe.Automata {
		m.tapes[a], m.states[a] = recipes()[walk(a, recipe.Smooth)].Tape(), a.States()
	}
	m.set(recipe.One, 1)
	m.set(recipe.Eight, 8)
	m.set(recipe.Half, 1<<14)
	m.set(recipe.Eighth, 1<<12)
	m.set(recipe.FractionMask, 1<<recipe.FractionBits-1)
	fill(m.constant(recipe.WideFixed), allWide(recipe.Fixed))
	fill(m.constant(recipe.WideMinusFixed), allWide(-recipe.Fixed))
	fill(m.constant(recipe.WideNever), wideNever)
	for i := range recipe.RecordVectors {
		m.set(recipe.ToKinds+i, recipe.Pick(-1))
		m.set(recipe.FromKinds+i, recipe.Pick(-1))
	}
	for kind, shares := range recipe.Shares {
		for _, at := range shares {
			m.route(recipe.Kind(kind), at/recipe.Lanes, at%recipe.Lanes)
		}
	}
	return m
}

// route tells the update about one share of a kind.
func (m *Machine) route(kind recipe.Kind, vector, lane int) {
	const half = recipe.Lanes / 2
	homes := recipe.LanesOf(kind)
	home := homes[min(lane/half, len(homes)-1)]
	m.record(recipe.ToKinds)[vector][home] = recipe.Pick(lane % half)
	m.record(recipe.FromKinds)[vector][lane] = recipe.Pick(home % half)
	if kind != recipe.Prices {
		m.record(recipe.Seen)[vector][lane] = int16(len(recipe.Shares[kind]))
	}
	if len(homes) > 1 {
		for k := range m.kernel.breadth {
			m.constant(recipe.Shared)[k][home] = -1
		}
	}
}

// places makes an array of n places.
func (m *Machine) places(buffer []vector, n int) []vector { return Resize(buffer, n*m.kernel.breadth) }

// place is the vectors at one place of an array.
func (m *Machine) place(array []vector, index int) []vector {
	return array[index*m.kernel.breadth:][:m.kernel.breadth]
}

// at is an array from a place on, as a program's argument.
func (m *Machine) at(array []vector, index int) *int16 { return &array[index*m.kernel.breadth][0] }

func (m *Machine) constant(index int) []vector { return m.place(m.constants, index) }

// record is the constants that hold a whole record.
func (m *Machine) record(first int) []vector {
	return m.constants[first*m.kernel.breadth:][:recipe.RecordVectors]
}

func (m *Machine) set(constant int, v int16) { fill(m.constant(constant), all(v)) }

func fill(vectors []vector, v vector) {
	for i := range vectors {
		vectors[i] = v
	}
}

func all(v int16) (every vector) {
	for lane := range every {
		every[lane] = v
	}
	return every
}

var never, certain, wideNever = all(recipe.Never), all(recipe.Certain), allWide(recipe.NeverWide)

func allWide(v int32) (all vector) {
	for lane := range asWide(&all) {
		asWide(&all)[lane] = v
	}
	return all
}

// Factor is x, from -1 to 1, as the programs multiply by it.
func Factor(x float64) int16 { return int16(max(-1<<15, min(1<<15-1, math.Round(x*(1<<15))))) }

func walk(a recipe.Automaton, pass int) int { return recipe.Walks + 2*recipe.Passes*int(a) + pass }

func end(a recipe.Automaton, pass int) int { return walk(a, pass) + recipe.Passes }

func (m *Machine) run(program, count int, arguments ...*int16) {
	m.arguments[0] = &m.constants[0][0]
	copy(m.arguments[1:], arguments)
	if m.kernel.programs != nil {
		m.kernel.programs[program](&m.arguments, count)
		return
	}
	p := recipes()[program]
	m.scratch = Resize(m.scratch, len(p.Code))
	interpret(p, m.arguments, count, m.scratch)
}

// SetWidths sets how far maxima are rounded off, in the units of the weights: those
// of the walks, and those of the prices on a line.
func (m *Machine) SetWidths(walks, prices float64) {
	log := func(width float64) int { return min(13, bits.Len(uint(max(1, width)))-1) }
	m.setWidth(recipe.WalkWidth, log(walks))
	m.set(recipe.Scale, Factor(float64(int(1)<<log(walks))/walks))
	m.priceWidth = log(prices * math.Sqrt2)
}

func (m *Machine) setWidth(constant, log int) {
	for i, v := range recipe.Width(log) {
		m.set(constant+i, v)
	}
}

// SetDotRatio sets how many lines the gradient of the prices expects to add each dot.
func (m *Machine) SetDotRatio(ratio float64) { m.set(recipe.DotRatio, Factor(-ratio/8)) }

// Points holds what the descent keeps for each point.
type Points struct {
	Weights, Gradients, Speeds, Fractions []recipe.Record
	// Gains scale each kind's steps, at the lanes that recipe.LanesOf gives.
	Gains []recipe.Vector
}

// Caution shortens a feature's step as its strips disagree, down to Floor times the whole. It gets
// there when their gradients are on average Reach from their mean. Floor is from 0 to 1.
type Caution struct{ Reach, Floor float64 }

// SetCaution holds for every later Update.
func (m *Machine) SetCaution(kind recipe.Kind, c Caution) {
	// The update adds up half of the distances, each times the number of shares.
	shares := float64(len(recipe.Shares[kind]))
	calm := math.MaxInt16 * math.Sqrt(math.Sqrt(1-c.Floor))
	per := max(1, math.Round(calm/max(1, c.Reach*shares*shares/2*recipe.Certain)))
	for k := range m.kernel.breadth {
		for _, lane := range recipe.LanesOf(kind) {
			m.constant(recipe.MostDiscord)[k][lane] = int16(calm / per)
			m.constant(recipe.PerDiscord)[k][lane] = int16(per)
			m.constant(recipe.LeastCaution)[k][lane] = Factor(c.Floor)
		}
	}
}

// Move is one step of the descent.
type Move struct {
	// Each is from 0 to 1. Lead is the part of the new gradient that moves the weights once more, beside the speed.
	Momentum, Step, Lead float64
	// Dots is added to every share of a dot, in fractions.
	Dots int16
}

// Update moves the weights of all points but the first, which stands for the banned.
// The slices must come from Resize, since a kernel may run into the room after them.
func (m *Machine) Update(p *Points, move Move) {
	m.set(recipe.Momentum, Factor(move.Momentum-1))
	m.set(recipe.Step, Factor(move.Step))
	m.set(recipe.Lead, Factor(move.Lead))
	for i := range recipe.RecordVectors {
		drift := &m.record(recipe.Drift)[i]
		drift[recipe.Dot], drift[recipe.PartSlots+recipe.Dot] = move.Dots, move.Dots
	}
	together := m.kernel.breadth * recipe.Abreast
	m.run(recipe.Update, (len(p.Weights)+together-2)/together, &p.Weights[1][0], &p.Gradients[1][0], &p.Speeds[1][0], &p.Fractions[1][0], &p.Gains[1][0])
}

// Earned adds up the weights that Update would move, each times its feature's expected value. It rounds
// each product. A gain must be 0, or at least 8 in size.
func (m *Machine) Earned(p *Points) int64 {
	n := len(p.Weights)
	clear(p.Gains[n : n+1]) // a broad kernel may run into it
	m.run(recipe.Earn, (n+m.kernel.breadth-1)/m.kernel.breadth, &p.Weights[0][0], &p.Gradients[0][0], nil, nil, &p.Gains[0][0])
	return m.take(recipe.TotalEarned) * recipe.EarnedAt / recipe.Certain
}

// take returns one of the programs' totals, and clears it.
func (m *Machine) take(total int) int64 {
	defer clear(m.constant(total))
	return sum(wides(m.constant(total)))
}
