package board

// Random is the state of a 64-bit linear congruential generator, with Knuth's
// constants. Its high bits are good enough to pick moves, and it is small enough to
// inline in a playout, which the generators of math/rand/v2 are not.
type Random uint64

// Below returns a number from 0 to n-1, for n up to 2^32.
func (r *Random) Below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(uint64(*r) >> 32 * uint64(n) >> 32)
}
