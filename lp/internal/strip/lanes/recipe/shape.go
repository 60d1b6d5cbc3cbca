package recipe

// A step of a strip takes one point of each of its tracks, A and B. Each point
// brings a part of its record: one weight for each slot.
const (
	Dot       = iota
	Cost      // the point's price, less lambda
	Along     // the pair with the track's previous point
	Line      // the line whose second dot this is
	Pinch     // the pinch whose dots are those of Cross
	Cross     // the pair with the other track's previous point
	Rung      // B only: the pair of this step's two points
	LateCross // B only: A's next Cross, for the direction in which B's point owns it

	PartSlots
	SlotsOfA = Rung
)

// A row holds one step of each lane's strip: B's slots, then A's.
const (
	B        = 0
	A        = PartSlots
	RowSlots = PartSlots + SlotsOfA
)

// A walk's end has a row of its own: what is earned if a track has stayed empty.
const (
	EmptyA = iota
	EmptyB
	EmptyBoth
)

// A weight past Fixed in size is a mark. Below -Fixed, the dot or line cannot be.
// Above Fixed, the dot must be, and earns nothing.
const (
	Fixed  = 24_000
	Never  = -32768
	Always = 32767
	// NeverWide is what the exact passes earn for the impossible.
	NeverWide = -1 << 23
)

// Certain is the expected value of a feature that is always there. Eight of it fit in a lane.
const Certain = 4000

// FractionBits is how much finer than a weight its updates are.
const FractionBits = 5

// Limits on what the passes keep for each step, in vectors.
const (
	MaxStates = 49
	PriceTape = 8
)

// Outcomes counts what Complete leaves for each step: the longest path with no dot
// and with a dot at B's point, and then the same for A's.
const Outcomes = 4

// The arrays of the walks and of the prices.
const (
	constants Array = iota
	From            // the states before a step; going back, the flows after it
	To
	rows
	tape
	outcomes
)

// The arrays of Update and Earn. All but the last hold a record for each point.
const (
	weights Array = iota + 1
	gradients
	speeds
	fractions
	gains
)

// The constants, which also hold the programs' totals and a compiler's spills.
const (
	Zero = iota
	One
	Eight
	Half   // as a factor for MulRound
	Eighth // the same
	FractionMask
	WideFixed
	WideMinusFixed
	WideNever
	// Scale multiplies the weights, so that the width can be a power of two.
	Scale
	// DotRatio times a dot is taken from the gradient of its price.
	DotRatio
	// Momentum is the factor of the speed, less one. A move is Step times the speed and Lead of the last push.
	Momentum
	Step
	Lead
	// These shape each kind's caution.
	MostDiscord
	PerDiscord
	LeastCaution
	// TotalDots and TotalLines are wide, and Retrace adds track A's to them.
	TotalDots
	TotalLines
	// TotalEarned is wide too, and is Earn's.
	TotalEarned
	// WalkWidth and PriceWidth each start the constants of a Width.
	WalkWidth
	PriceWidth = WalkWidth + 3
	// The next four each hold a whole record, whatever the breadth.
	ToKinds   = PriceWidth + 3
	FromKinds = ToKinds + RecordVectors
	Seen      = FromKinds + RecordVectors
	// Drift is added to every record, in fractions.
	Drift = Seen + RecordVectors
	// Shared masks the kinds that both halves of a vector have a part in.
	Shared    = Drift + RecordVectors
	Spill     = Shared + 1
	Constants = Spill + 192
)

// Width gives the three constants that round maxima off over 2^log units each way.
func Width(log int) [3]int16 { return [3]int16{1 << log, 2 << log, -1 << (14 - log)} }

// Pick is the lane of a Shuffle's control that takes that lane of the same half, or zero for -1.
func Pick(lane int) int16 {
	if lane < 0 {
		return -1
	}
	return int16(2*lane | (2*lane+1)<<8)
}
