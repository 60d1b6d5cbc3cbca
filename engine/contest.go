package engine

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"kreski/engine/internal/mould"
	"kreski/engine/internal/race"
	"kreski/model"
)

const (
	// A start's first turn only tells the dead from the living. Its second has room for a drift.
	firstTurn, secondTurn = 16, 5000
	// Each later turn is turnGrowth times as long, and all turns of its length have shareGrowth times as many playouts.
	turnGrowth, shareGrowth = 4, 1.4
	// rounds is the number of lengths. The last is repeated, and takes hours.
	rounds = 11
	// A turn of so many playouts starts afresh. The cousins of an earlier turn's game would take all its time.
	freshTurn = 1_000_000
	// Under standard rules a contest is for no more starts than this. A drift does better by moving among more.
	fewStarts = 1000
	// A family too large to list sends so many starts at first, and one more for so many playouts.
	founders, admission = 256, 1500
	// mostEntrants bounds those that are remembered of such a family.
	mostEntrants = 1 << 13
)

// searchMoulded looks for a game and a start that meets constraints.
func searchMoulded(r *race.Race, claim model.Claim, moulds mould.Moulds, opts SearchOptions) (limit string) {
	if claim.Rules == model.Standard && moulds.MoreThan(fewStarts) {
		_, limit = searchGames(r, claim, moulds, opts)
		return limit
	}
	c := contest{race: r, claim: claim, supply: mould.NewSupply(moulds, rand.New(rand.NewPCG(opts.Seed, 1<<32)))}
	c.entrants = []*entrant{{game: r.Best()}}
	onThreads(opts, func(source *rand.PCG) { c.run(rand.New(source)) })
	return c.limit
}

// contest shares a race's playouts among starts, in rounds of longer and longer turns that
// all go on at once. Some starts that are best in the end begin badly, so none is ever out:
// it waits until its round has room.
type contest struct {
	race  *race.Race
	claim model.Claim

	mutex    sync.Mutex // over what follows, and the entrants themselves
	supply   *mould.Supply
	entrants []*entrant
	admitted int
	// granted is the playouts of each round.
	granted [rounds]int64
	limit   string
}

// An entrant is the best game of a start, and the round of its next turn.
type entrant struct {
	game  model.Game
	round int
}

func turnOf(round int) int {
	if round == 0 {
		return firstTurn
	}
	return int(min(secondTurn*math.Pow(turnGrowth, float64(round-1)), math.MaxInt32))
}

// run is one thread's turns. Other threads may have turns of the same entrant meanwhile.
func (c *contest) run(random *rand.Rand) {
	for c.race.Take(1) > 0 {
		e, game, playouts := c.next(random)
		if e == nil {
			return
		}
		if playouts >= freshTurn {
			game.Moves = nil
		}
		heat := c.race.Heat(game, playouts, c.race.Offer)
		_, limit := searchGames(heat, game.Claim(), nil, SearchOptions{Threads: 1, Seed: random.Uint64()})
		c.record(e, heat.Best(), limit)
	}
}

// next grants a turn. It returns nil if no start has a move.
func (c *contest) next(random *rand.Rand) (e *entrant, game model.Game, playouts int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e = c.newcomer(random); e == nil {
		e = c.owed()
	}
	if e == nil {
		return nil, game, 0
	}
	playouts = turnOf(e.round)
	c.granted[e.round] += int64(playouts)
	e.round = min(e.round+1, rounds-1)
	return e, e.game, playouts
}

// owed is the best entrant of the round that is furthest behind its share.
func (c *contest) owed() (owed *entrant) {
	var leaders [rounds]*entrant
	for _, e := range c.entrants {
		if best := leaders[e.round]; (e.round == 0 || e.game.Score() > 0) && (best == nil || e.game.Score() > best.game.Score()) {
			leaders[e.round] = e
		}
	}
	least := math.Inf(1)
	for round, e := range leaders {
		// A round opens once its share would hold two turns.
		if used := (float64(c.granted[round]) + 2*float64(turnOf(round))) / math.Pow(shareGrowth, float64(round)); e != nil && used < least {
			owed, least = e, used
		}
	}
	return owed
}

// newcomer admits a start if one is due.
func (c *contest) newcomer(random *rand.Rand) *entrant {
	if !c.supply.Listed() {
		if c.race.Score() > 0 && int64(c.admitted-founders) > c.race.Playouts()/admission {
			return nil
		} else if len(c.entrants) >= mostEntrants {
			slices.SortStableFunc(c.entrants, func(a, b *entrant) int { return b.game.Score() - a.game.Score() })
			c.entrants = c.entrants[:mostEntrants/2]
		}
	}
	start := c.supply.Next(c.goodStart(random))
	if start == nil {
		return nil
	}
	e := &entrant{game: model.Game{Variant: c.claim.Variant, Rules: c.claim.Rules, Start: start}}
	c.entrants, c.admitted = append(c.entrants, e), c.admitted+1
	return e
}

// goodStart is the best of some at random.
func (c *contest) goodStart(random *rand.Rand) []model.Point {
	const rivals = 64
	var best model.Game
	for range rivals {
		if game := c.entrants[random.IntN(len(c.entrants))].game; game.Score() >= best.Score() {
			best = game
		}
	}
	return best.Start
}

func (c *contest) record(e *entrant, game model.Game, limit string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if game.Score() > e.game.Score() {
		e.game = game
	}
	if c.limit = cmp.Or(c.limit, limit); limit != "" {
		c.race.End()
	}
}
