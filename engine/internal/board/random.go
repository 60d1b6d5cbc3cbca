package board

// Random is the state of a 64-bit linear congruential generator, with Knuth's
// constants. Its high bits are good enough to pick moves, and it is small enough to
// inline in a playout, which the generators of math/rand/v2 are not.
type Random uint64

// Below returns a number from 0 to n-1, for n up to 2^32.
func (r *Random) Below(n int) int { return int(r.Next() >> 32 * uint64(n) >> 32) }

// Next returns the next state. Its low bits are poor.
func (r *Random) Next() uint64 {
	*r = *r*6364136223846793005 + 1442695040888963407
	return uint64(*r)
}
