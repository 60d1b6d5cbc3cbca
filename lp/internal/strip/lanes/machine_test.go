package lanes

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"kreski/lp/internal/strip/lanes/recipe"
	"kreski/model"
)

const stepsPerLane = 12

// randomRecords has numbers up to the size, and marks on some dots. Record 0 is banned.
func randomRecords(random *rand.Rand, size int, marks bool) []recipe.Record {
	records := Resize[recipe.Record](nil, 1+2*recipe.Lanes*stepsPerLane)
	for r := range records {
		for slot := range records[r] {
			records[r][slot] = int16(random.IntN(2*size+1) - size)
		}
		if r == 0 {
			records[r] = recipe.Record{}
		}
		if r == 0 || marks && random.IntN(8) == 0 {
			mark := [...]int16{recipe.Never, recipe.Always}[min(r, random.IntN(2))]
			for _, slot := range recipe.Shares[recipe.Dots] {
				records[r][slot] = mark
			}
		}
	}
	return records
}

// spreadGroups gives each step of each lane two records of its own.
func spreadGroups(a recipe.Automaton, d model.Direction, lengths ...int) (groups []Group) {
	record := 0
	for _, steps := range lengths {
		g := Group{Automaton: a, Steps: make([]Step, steps+1)}
		for i := range steps {
			for t, track := range [...]int{recipe.B, recipe.A} {
				for lane := range recipe.Lanes {
					record++
					g.Steps[i][t][lane] = int32(record*len(recipe.Record{}) + recipe.Part(d, track))
				}
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// A trace is all that a kernel computes in a few iterations.
type trace struct {
	points      Points
	groups      []Group
	longest     int64
	earned      int64
	losses      []Losses
	dots, lines float64
}

func traceOf(k Kernel, a recipe.Automaton, seed uint64) trace {
	random, m := rand.New(rand.NewPCG(seed, uint64(a))), NewMachine(k)
	weights := randomRecords(random, 1<<(6+seed%9), true)
	blank := func() []recipe.Record { return Resize[recipe.Record](nil, len(weights)) }
	p := Points{Weights: weights, Gradients: blank(), Speeds: blank(), Fractions: blank(), Gains: Resize[vector](nil, len(weights))}
	for r := range p.Gains {
		p.Gains[r] = all(Factor(random.Float64() - 0.2))
	}
	m.Priced = seed%2 == 1
	m.SetDotRatio(2 * random.Float64())
	// A broad kernel takes two groups together, with either the shorter or neither, and a third alone.
	g := spreadGroups(a, model.Direction(seed%4), [][]int{{5, 7}, {6, 6}, {6, 3, 3}}[seed%3]...)
	for i := range g {
		g[i].End = [...]vector{all(int16(random.IntN(900))), all(-int16(random.IntN(900))), never}
	}
	for i := range 4 {
		m.SetWidths(20+800*random.Float64(), 4+40*random.Float64())
		m.Gradient(g, p.Weights, p.Gradients)
		for kind := range recipe.Kinds {
			m.SetCaution(kind, Caution{Reach: random.Float64(), Floor: random.Float64()})
		}
		m.Update(&p, Move{Momentum: float64(i) / 3, Step: random.Float64(), Lead: random.Float64(), Dots: int16(random.IntN(41) - 20)})
	}
	// A kernel may leave anything in the slots that track A lacks, and in the banned record.
	for r := range p.Gradients {
		for d := range model.Directions {
			clear(p.Gradients[r][recipe.Part(d, recipe.A):][recipe.SlotsOfA:recipe.PartSlots])
		}
	}
	p.Gradients[0] = recipe.Record{}
	t := trace{points: p, groups: g, losses: make([]Losses, len(weights))}
	t.longest = m.Longest(g, p.Weights, t.losses)
	t.dots, t.lines = m.Totals()
	t.earned = m.Earned(&p)
	return t
}

func TestEveryKernelComputesTheSameBits(t *testing.T) {
	if len(vectorKernels()) == 0 {
		t.Skip("this processor has no vector kernel")
	}
	compareWithPortable(t, vectorKernels()...)
}

func compareWithPortable(t *testing.T, kernels ...Kernel) {
	portable := Available()[len(vectorKernels())]
	for a := range recipe.Automata {
		for seed := range uint64(9) {
			want := traceOf(portable, a, seed)
			for _, k := range kernels {
				if !reflect.DeepEqual(traceOf(k, a, seed), want) {
					t.Errorf("%s differs from the portable kernel for automaton %d and seed %d", k.Name, a, seed)
				}
			}
		}
	}
}

func TestALossIsWhatForcingThePointTakesOff(t *testing.T) {
	random, m := rand.New(rand.NewPCG(2, 2)), NewMachine(Available()[0])
	for a := range recipe.Automata {
		g, weights := spreadGroups(a, model.Falling, stepsPerLane), randomRecords(random, 3000, false)
		losses := make([]Losses, len(weights))
		longest := m.Longest(g, weights, losses)
		for range 40 {
			r, side := 1+random.IntN(len(weights)-1), random.IntN(2)
			before, earned := weights[r], int64(0)
			slot := recipe.Part(model.Falling, [...]int{recipe.B, recipe.A}[(r-1)/recipe.Lanes%2]) + recipe.Dot
			if weights[r][slot] = recipe.Never; side == 1 {
				weights[r][slot], earned = recipe.Always, int64(before[slot])
			}
			if forced := m.Longest(g, weights, nil) + earned; int64(losses[r][side]) != longest-forced {
				t.Errorf("automaton %d, record %d, side %d: the loss is %d, and forcing it takes off %d", a, r, side, losses[r][side], longest-forced)
			}
			weights[r] = before
		}
	}
}

// A longest path is linear in the weights that it earns, so a sharp gradient must give it back.
func TestASharpGradientTracesTheLongestPaths(t *testing.T) {
	random, m := rand.New(rand.NewPCG(3, 3)), NewMachine(Available()[0])
	m.SetWidths(2, 2)
	for a := range recipe.Automata {
		g, weights := spreadGroups(a, model.Vertical, stepsPerLane), randomRecords(random, 1000, false)
		gradients := Resize[recipe.Record](nil, len(weights))
		m.Gradient(g, weights, gradients)
		earned := 0.0
		for r := 1; r < len(weights); r++ {
			for slot := range weights[r] {
				lacking := slot >= recipe.Part(0, recipe.A) && slot%recipe.PartSlots >= recipe.SlotsOfA
				if !lacking && slot%recipe.PartSlots != recipe.Cost {
					earned += float64(weights[r][slot]) * float64(gradients[r][slot]) / recipe.Certain
				}
			}
		}
		if longest := float64(m.Longest(g, weights, nil)); math.Abs(earned/longest-1) > 0.001 {
			t.Errorf("automaton %d: the gradient earns %.0f, and the longest paths %.0f", a, earned, longest)
		}
	}
}

func TestEarnedCountsOnlyTheFeaturesWithAGain(t *testing.T) {
	for _, k := range Available() {
		random := rand.New(rand.NewPCG(4, 4))
		weights := randomRecords(random, recipe.Fixed, false)
		p := Points{Weights: weights, Gradients: randomRecords(random, recipe.Certain, false), Gains: Resize[vector](nil, len(weights))}
		want, terms := 0.0, 0.0
		for r := 1; r < len(weights); r++ {
			for kind, slots := range recipe.Shares {
				gain := [...]int16{0, 8, -3000, 20_000}[random.IntN(4)]
				for _, lane := range recipe.LanesOf(recipe.Kind(kind)) {
					p.Gains[r][lane] = gain
				}
				for _, slot := range slots {
					if gain != 0 {
						want, terms = want+float64(weights[r][slot])*float64(p.Gradients[r][slot])/recipe.Certain, terms+1
					}
				}
			}
		}
		if got := NewMachine(k).Earned(&p); math.Abs(float64(got)-want) > math.Sqrt(terms) {
			t.Errorf("%s earns %d, and the products add up to %.0f", k.Name, got, want)
		}
	}
}
