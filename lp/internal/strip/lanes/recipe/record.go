package recipe

import "kreski/model"

// Record holds a number for each share of the features that one point owns. It has
// eight parts: one for each direction in which the point is on track B, then on A.
type Record [RecordVectors * Lanes]int16

// RecordVectors is the size of a Record.
const RecordVectors = 4

// Part is where a record's slots start for a direction, on track A or B. A direction's two
// share a cache line, since neighbouring strips are mostly walked together.
func Part(d model.Direction, track int) int { return int(d)/2*2*Lanes + 2*track + int(d)%2*PartSlots }

// Kind is a kind of feature that a point owns. A pair is owned by its later point in
// reading order, and a line by its second. Add a direction to Pairs and Lines.
type Kind int

// The kinds, in the order of a certificate.
const (
	Dots   Kind = 0
	Pairs  Kind = 1
	Lines  Kind = 5
	Prices Kind = 9
	Kinds  Kind = 10
)

// Shares lists where a record keeps each kind's shares, in the order of a certificate.
// A price is not shared out: every strip has a copy.
var Shares = func() (shares [Kinds][]int) {
	const h, v, f, r = model.Horizontal, model.Vertical, model.Falling, model.Rising
	both := func(d model.Direction, slot int) []int { return []int{Part(d, B) + slot, Part(d, A) + slot} }
	for d := range model.Directions {
		shares[Dots] = append(shares[Dots], both(d, Dot)...)
		shares[Prices] = append(shares[Prices], both(d, Cost)...)
		shares[Lines+Kind(d)] = both(d, Line)
	}
	shares[Pairs+Kind(h)] = append(both(h, Along), Part(v, B)+Rung, Part(f, B)+Rung, Part(r, B)+Rung)
	shares[Pairs+Kind(v)] = []int{Part(h, B) + Rung, Part(v, B) + Along, Part(v, A) + Along, Part(f, A) + Cross, Part(r, B) + Cross}
	shares[Pairs+Kind(f)] = append([]int{Part(h, B) + Cross, Part(v, B) + Cross}, both(f, Along)...)
	shares[Pairs+Kind(r)] = append([]int{Part(h, B) + LateCross, Part(v, A) + Cross}, both(r, Along)...)
	return shares
}()

// LanesOf lists where a vector with one number for each kind keeps it. A line's two
// shares lie in the same half of their vectors, so only that half needs it.
func LanesOf(k Kind) []int {
	switch {
	case k == Prices:
		return []int{5, 5 + PartSlots}
	case k >= Lines:
		d := int(k - Lines)
		return []int{d%2*PartSlots + 6 + d/2}
	}
	return []int{int(k), int(k) + PartSlots}
}

// Abreast is how many times the breadth a round of Update takes in records. With fewer, a processor
// waits on the long chain that leads to their gains.
const Abreast = 2

// update takes one accelerated gradient step. Each share moves against its gradient less
// the mean, so that the shares keep their sum. A gain of zero holds a feature still.
func update(breadth int) *Program {
	const vectors = Abreast * RecordVectors
	p := newProgram("update")
	p.Strides = [MaxArrays]int{weights: vectors, gradients: vectors, speeds: vectors, fractions: vectors, gains: Abreast}
	var pushes [Abreast][RecordVectors]Value
	var gain [Abreast]Value
	for r := range Abreast {
		pushes[r], gain[r] = p.pushes(r, breadth)
	}
	for at := range vectors {
		r, i := at/RecordVectors, at%RecordVectors
		push := p.do(MulRound, pushes[r][i], p.spread(gain[r], i, breadth))
		speed := p.do(AddSat, push, p.load(speeds, at))
		speed = p.do(AddSat, speed, p.do(MulRound, speed, p.constant(Momentum)))
		p.store(speeds, at, speed)
		move := p.do(MulRound, p.do(AddSat, speed, p.do(MulRound, push, p.constant(Lead))), p.constant(Step))
		move = p.do(AddSat, move, p.do(Add, p.load(fractions, at), p.constant(Drift+i%(RecordVectors/breadth))))
		p.store(fractions, at, p.do(And, move, p.constant(FractionMask)))
		p.store(weights, at, p.do(AddSat, p.do(Whole, move, none), p.load(weights, at)))
	}
	return p
}

// pushes finds how far each share's gradient is below its kind's mean, times their number, and each kind's gain.
func (p *Program) pushes(r, breadth int) (pushes [RecordVectors]Value, gain Value) {
	for i := range pushes {
		pushes[i] = p.load(gradients, r*RecordVectors+i)
	}
	var rises [RecordVectors]Value
	sums := p.sumByKind(Add, pushes, breadth)
	for i := range pushes {
		pushes[i] = p.do(Sub, p.spread(sums, i, breadth), p.do(MulLow, pushes[i], p.constant(Seen+i%(RecordVectors/breadth))))
		rises[i] = p.do(Max, pushes[i], p.constant(Zero))
	}
	return pushes, p.do(MulRound, p.load(gains, r), p.caution(p.sumByKind(AddSat, rises, breadth)))
}

// caution is a factor that falls from 1 to a floor as a feature's strips disagree more.
// Wide disagreement is as a rule a swing that too long a step has set off.
func (p *Program) caution(discord Value) Value {
	calm := p.do(MulLow, p.do(Sub, p.constant(MostDiscord), p.do(Min, discord, p.constant(MostDiscord))), p.constant(PerDiscord))
	calm = p.do(MulRound, calm, calm)
	return p.do(AddSat, p.do(MulRound, calm, calm), p.constant(LeastCaution))
}

// EarnedAt is the gradient at which a weight adds just itself to TotalEarned.
const EarnedAt = 1 << 12

// earn adds up the shares of the features that have a gain, each times its gradient.
func earn(breadth int) *Program {
	p := newProgram("earn")
	p.Strides = [MaxArrays]int{weights: RecordVectors, gradients: RecordVectors, gains: 1}
	live, total := p.do(MinUnsigned, p.load(gains, 0), p.constant(Eight)), p.constant(TotalEarned)
	for i := range RecordVectors {
		chance := p.do(MulLow, p.load(gradients, i), p.spread(live, i, breadth))
		total = p.do(AddWide, p.do(MulPairs, p.do(MulRound, p.load(weights, i), chance), p.constant(One)), total)
	}
	p.store(constants, TotalEarned, total)
	return p
}

// sumByKind adds up the shares of each kind. The result has a vector for each record.
func (p *Program) sumByKind(add Op, shares [RecordVectors]Value, breadth int) Value {
	perRecord := RecordVectors / breadth
	var parts [2]Value
	for i, v := range shares {
		parts[i/perRecord] = p.join(add, parts[i/perRecord], p.do(Shuffle, v, p.constant(ToKinds+i%perRecord)))
	}
	sums := parts[0]
	if breadth == 2 {
		sums = p.do(add, p.do(Firsts, parts[0], parts[1]), p.do(Seconds, parts[0], parts[1]))
	}
	return p.do(add, sums, p.do(And, p.do(Swap, sums, none), p.constant(Shared)))
}

// spread gives each share at the i-th place of the records its kind's number.
func (p *Program) spread(byKind Value, i, breadth int) Value {
	perRecord := RecordVectors / breadth
	if breadth == 2 {
		byKind = p.do(Firsts+Op(i/perRecord), byKind, byKind)
	}
	return p.do(Shuffle, byKind, p.constant(FromKinds+i%perRecord))
}
