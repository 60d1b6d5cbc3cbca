package lanes

import "kreski/lp/internal/strip/lanes/recipe"

// weigh fills in the rows of some groups side by side, so that they end together, with
// their ends' row after them. It returns the rows, and the number of steps of the longest.
func (m *Machine) weigh(groups []Group, weights []recipe.Record, priceWidth int) (rows, ends []vector, n int) {
	breadth, row := m.kernel.breadth, m.kernel.breadth*recipe.RowSlots
	n = max(len(groups[0].Steps), len(groups[len(groups)-1].Steps))
	// A step looks one row back, and prices look three ahead.
	m.rows = Resize(m.rows, (n+4)*row)
	rows = m.rows[row:]
	clear(rows[n*row:])
	ends = rows[len(rows)-len(Group{}.End)*breadth:]
	for k := range groups {
		g := &groups[k]
		first := (n-len(g.Steps))*row + k
		for slot := range recipe.RowSlots {
			m.rows[first+slot*breadth] = vector{}
		}
		m.kernel.gather(rows[first:], weights, g.Steps)
		for slot, v := range g.End {
			ends[slot*breadth+k] = v
		}
	}
	if m.Priced {
		m.priceTape = m.places(m.priceTape, n*recipe.PriceTape)
		m.setWidth(recipe.PriceWidth, priceWidth)
		m.run(recipe.Price, n, nil, nil, &rows[0][0], &m.priceTape[0][0])
	}
	return rows, ends, n
}

// begin gives one group's first state 0, and its other states a value.
func (m *Machine) begin(states []vector, a recipe.Automaton, group int, rest vector) {
	for i := range m.states[a] {
		states[i*m.kernel.breadth+group] = rest
	}
	states[group] = vector{}
}

// alternate runs a program that takes the states from one array to the other, and leaves them in from.
func (m *Machine) alternate(program, count int, rows, tape, outcomes *int16) {
	if count > 0 {
		m.run(program, count, &m.from[0][0], &m.to[0][0], rows, tape, outcomes)
	}
	if count%2 == 1 {
		m.from, m.to = m.to, m.from
	}
}

// Gradient walks groups smoothly, and stores the expected value of each weight's feature.
// It is quickest if they come in pairs of one automaton and of like length.
func (m *Machine) Gradient(groups []Group, weights, gradients []recipe.Record) {
	for len(groups) > 0 {
		together := min(m.kernel.breadth, len(groups))
		if groups[together-1].Automaton != groups[0].Automaton {
			together = 1
		}
		m.gradient(groups[:together], weights, gradients)
		groups = groups[together:]
	}
}

// gradient walks one group, or two side by side. Until the shorter begins, its lanes
// work on whatever the rows hold, but no flow comes back through them.
func (m *Machine) gradient(groups []Group, weights, gradients []recipe.Record) {
	a, short := groups[0].Automaton, 0
	if len(groups[len(groups)-1].Steps) < len(groups[0].Steps) {
		short = 1
	}
	rows, ends, n := m.weigh(groups, weights, m.priceWidth)
	late := n - len(groups[short].Steps)
	m.tape = m.places(m.tape, (n+1)*m.tapes[a])
	pass := func(which, from, count int) {
		m.alternate(walk(a, which), count, m.at(rows, from*recipe.RowSlots), m.at(m.tape, from*m.tapes[a]), nil)
	}
	if len(groups) == 2 {
		m.begin(m.from, a, 1-short, never)
		pass(recipe.Smooth, 0, late)
	}
	m.begin(m.from, a, short, never)
	pass(recipe.Smooth, late, n-late)
	m.alternate(end(a, recipe.Smooth), 1, &ends[0][0], m.at(m.tape, n*m.tapes[a]), nil)

	clear(m.place(m.from, 0))
	fill(m.from[:len(groups)], certain)
	m.alternate(end(a, recipe.Retrace), 1, &ends[0][0], m.at(m.tape, n*m.tapes[a]), nil)
	pass(recipe.Retrace, n-1, n-late)
	if late > 0 {
		m.begin(m.from, a, short, vector{})
		pass(recipe.Retrace, late-1, late)
	}
	if m.Priced {
		m.run(recipe.Unprice, n, nil, nil, &rows[0][0], &m.priceTape[0][0])
	}
	for k := range groups {
		g := &groups[k]
		g.Empty = [...]vector{m.place(ends, recipe.EmptyA)[k], m.place(ends, recipe.EmptyB)[k]}
		m.kernel.scatter(rows[(n-len(g.Steps))*recipe.RowSlots*m.kernel.breadth+k:], gradients, g.Steps)
	}
}

// Totals returns the expected numbers of dots and lines in the walks since the last call.
func (m *Machine) Totals() (dots, lines float64) {
	return float64(m.take(recipe.TotalDots)) / (4 * recipe.Certain), float64(m.take(recipe.TotalLines)) / recipe.Certain
}
