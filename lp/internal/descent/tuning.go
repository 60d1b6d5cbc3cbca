package descent

// T is for experiments.
var T = struct {
	Worth, DotStep, StraightStep, DiagonalStep, LineStep, PriceStep, LambdaStep, MuStep, EmptyStep                                     float64
	PriceWidth, LeastPriceWidth, Aimed, Sure                                                                                           float64
	Iterations, ColdIterations, Stretch, FirstWidth, ColdWidth, LastWidth, Spare, GiveUp, Hope                                         float64
	MostMomentum, Ramp                                                                                                                 float64
	DotUnit, PairUnit, LineUnit, PriceUnit, LeafUnit, FixUnit                                                                          float64
	FixGap, Again, LeastFixed, LeastPart, Resolve                                                                                      float64
	SymmetricP, Curve, Kink, BestP, Neighbours, Covariance, Ends, Price                                                                float64
	TrialGap, Trials, TrialRamp, TrialRate, TrialFirst, TrialLast, TrialIterations, ChooseWidth, Doubt, Far, FarDoubt, Through, Spread float64
	TryRatio, Coarse, X, Y, Z                                                                                                          float64
}{
	Worth: 13000, DotStep: 0.08, StraightStep: 0.28, DiagonalStep: 0.215, LineStep: 0.033, PriceStep: 0.05, LambdaStep: 0.06, MuStep: 0.3, EmptyStep: 1,
	PriceWidth: 0.06, LeastPriceWidth: 4, Sure: 2,
	Iterations: 100, ColdIterations: 240, Stretch: 10, FirstWidth: 0.045, ColdWidth: 0.065, LastWidth: 0.0017, Spare: 0.0125, GiveUp: 0.55, Hope: 2.3,
	MostMomentum: 0.995, Ramp: 1.8,
	DotUnit: 1, PairUnit: 1, LineUnit: 1, PriceUnit: 1, LeafUnit: 0.018, FixUnit: 0.01,
	FixGap: 1, Again: 3, LeastFixed: 8, LeastPart: 0.1, Resolve: 1000,
	SymmetricP: 0.93, Curve: 1.2, BestP: 0.6, Neighbours: 0.055, Covariance: 0.35, Through: 0.08, Ends: 0.04,
	TrialGap: 1.2, Trials: 8, TrialRamp: 8, TrialRate: 6, TrialFirst: 0.03, TrialLast: 0.01, TrialIterations: 30, Aimed: 1, TryRatio: 2, Coarse: 12,
}
