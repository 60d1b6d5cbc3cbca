package recipe

import "fmt"

// Automaton is the states that the tracks of a strip move through (docs/proof.md).
type Automaton int

// An automaton is a sum of these. Only a pinned one knows whether a track has had a dot yet.
const (
	Disjoint Automaton = 1
	Pinned   Automaton = 2
	Automata Automaton = 4
)

// A source is one state of a track, or the better of two that go on alike.
type source []int

type state struct {
	sources []source
	dot     bool
	line    bool // entering it earns a line
	lift    int  // its part in a node's
}

// states lists a track's states, with sources grouped to need the fewest maxima.
// A walk starts in the first.
func (a Automaton) states() (states []state, free int) {
	noDot, gaps := 0, source{0}
	if a&Pinned != 0 {
		states, noDot, gaps = []state{{sources: []source{{0}}, lift: 1}}, 1, source{0, 1}
	}
	free = noDot + 1
	mayEnd, mayStart, inner := source{free}, source{free, free + 3}, 3
	if a&Disjoint != 0 {
		mayEnd, mayStart, inner = source{free, free + 4}, source{free, free + 4}, 4
	}
	states = append(states, state{sources: []source{{noDot}, mayEnd}}, state{sources: []source{gaps, mayStart}, dot: true, lift: 1})
	for k := range inner {
		states = append(states, state{sources: []source{{free + k}}, dot: true, line: k == 0, lift: k + 3 - inner})
	}
	return states, free
}

// States is the number of states of a strip.
func (a Automaton) States() int {
	states, _ := a.states()
	return len(states) * len(states)
}

type nodeKind uint8

const (
	stateNode  nodeKind = iota + 1
	weightNode          // a slot of the row
	gapNode             // what a point earns for having no dot; its slot is the dot's
	sumNode
	maxNode
	resultNode
)

type node struct {
	kind  nodeKind
	a, b  int
	index int // the state or the slot
	// lift is how many widths the smooth pass holds the node above its worth. Those of the states and
	// weights are such that every maximum finds b one above a, as softMax wants it.
	lift int
}

// A graph is a recurrence of sums and maxima. Each pass is derived from it.
type graph struct {
	name   string
	states []state
	free   int
	end    bool
	nodes  []node // from 1; 0 is an exact zero
	known  map[node]int
}

func newGraph(name string, a Automaton) *graph {
	g := &graph{name: fmt.Sprint(name, [...]string{"5T", "5D", "5TPinned", "5DPinned"}[a]), nodes: make([]node, 1), known: map[node]int{}}
	g.states, g.free = a.states()
	return g
}

func (g *graph) add(n node) int {
	if _, ok := g.known[n]; !ok {
		g.known[n], g.nodes = len(g.nodes), append(g.nodes, n)
	}
	return g.known[n]
}

func (g *graph) join(kind nodeKind, a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	if kind == sumNode {
		return g.add(node{kind: kind, a: a, b: b, lift: g.nodes[a].lift + g.nodes[b].lift})
	}
	if g.nodes[a].lift > g.nodes[b].lift {
		a, b = b, a
	}
	g.mustLift(b, g.nodes[a].lift+1)
	return g.add(node{kind: kind, a: a, b: b, lift: g.nodes[a].lift})
}

func (g *graph) mustLift(n, lift int) {
	if g.nodes[n].lift != lift {
		panic("the lifts of " + g.name + " do not fit")
	}
}

func (g *graph) state(a, b int) node {
	return node{kind: stateNode, index: a*len(g.states) + b, lift: g.states[a].lift + g.states[b].lift}
}

func (g *graph) reads(state int) bool {
	return g.known[g.state(state/len(g.states), state%len(g.states))] != 0
}

func (g *graph) sum(terms ...int) (total int) {
	for _, t := range terms {
		total = g.join(sumNode, total, t)
	}
	return total
}

func (g *graph) maxima() (n int) {
	for _, node := range g.nodes {
		if node.kind == maxNode {
			n++
		}
	}
	return n
}

// best is the longest path so far whose tracks are in a and b.
func (g *graph) best(a, b source) int {
	switch {
	case len(b) == 2:
		return g.join(maxNode, g.best(a, b[:1]), g.best(a, b[1:]))
	case len(a) == 2:
		return g.join(maxNode, g.best(a[:1], b), g.best(a[1:], b))
	}
	return g.add(g.state(a[0], b[0]))
}

func (g *graph) weightIf(earned bool, slot int) int {
	if !earned {
		return 0
	}
	// Each dot lifts its track by one, and a line takes back what the run would gain too much.
	n := node{kind: weightNode, index: slot}
	switch {
	case g.end:
	case slot%PartSlots == Dot:
		n.lift = 1
	case slot%PartSlots == Line:
		n.lift = g.states[g.free+1].lift - g.states[g.free].lift - 1
	}
	return g.add(n)
}

// earned is the weight of a step, given where the dots were and where they are now.
func (g *graph) earned(wasA, wasB, a, b bool) int {
	point := func(track int, dot bool) int {
		if dot {
			return g.weightIf(true, track+Dot)
		}
		return g.add(node{kind: gapNode, index: track + Dot})
	}
	return g.sum(
		point(A, a), point(B, b), g.weightIf(a != b, B+Rung),
		g.sum(g.weightIf(wasA != a, A+Along), g.weightIf(wasA != b, B+Cross)),
		g.sum(g.weightIf(wasB != b, B+Along), g.weightIf(wasB != a, A+Cross)),
		g.weightIf(wasA && b && !wasB && !a, B+Pinch), g.weightIf(wasB && a && !wasA && !b, A+Pinch),
	)
}

// stepGraph takes the longest paths one step along a strip.
func stepGraph(automaton Automaton) *graph {
	g := newGraph("Step", automaton)
	for a, stateA := range g.states {
		for b, stateB := range g.states {
			result := 0
			for _, sourceA := range stateA.sources {
				row := 0
				for _, sourceB := range stateB.sources {
					weight := g.earned(g.states[sourceA[0]].dot, g.states[sourceB[0]].dot, stateA.dot, stateB.dot)
					row = g.join(maxNode, row, g.sum(g.best(sourceA, sourceB), weight))
				}
				result = g.join(maxNode, result, row)
			}
			result = g.sum(result, g.sum(g.weightIf(stateA.line, A+Line), g.weightIf(stateB.line, B+Line)))
			g.mustLift(result, g.state(a, b).lift)
			g.add(node{kind: resultNode, a: result, index: g.state(a, b).index})
		}
	}
	return g
}

// endGraph puts the best way to end a walk in the first state. No track ends on a dot.
func endGraph(automaton Automaton) *graph {
	g := newGraph("End", automaton)
	g.end = true
	result, pinned := 0, automaton&Pinned != 0
	for a := range g.free {
		row := 0
		for b := range g.free {
			emptyA, emptyB := pinned && a == 0, pinned && b == 0
			weight := g.sum(g.weightIf(emptyA, EmptyA), g.weightIf(emptyB, EmptyB), g.weightIf(emptyA && emptyB, EmptyBoth))
			row = g.join(maxNode, row, g.sum(g.best(source{a}, source{b}), weight))
		}
		result = g.join(maxNode, result, row)
	}
	g.add(node{kind: resultNode, a: result})
	return g
}

// below marks the nodes that are of a kind, or depend on one that is.
func (g *graph) below(kind nodeKind) []bool {
	marked := make([]bool, len(g.nodes))
	for i, n := range g.nodes {
		marked[i] = n.kind == kind || marked[n.a] || marked[n.b]
	}
	return marked
}

func (g *graph) strips() int { return len(g.states) * len(g.states) }
