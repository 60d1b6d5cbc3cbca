package main

import "kreski/engine/check"

// upperKeys are the JSON keys of a bound, to embed in a command's result. Upper
// is only ever an unrestricted bound, and null otherwise.
type upperKeys struct {
	Upper              *int `json:"upper"`
	UpperInRegion      *int `json:"upper_in_region,omitempty"`
	UpperInCase        *int `json:"upper_in_case,omitempty"`
	UpperAtExactBudget *int `json:"upper_at_exact_budget,omitempty"`
}

func upperKeysOf(proof check.Proof) upperKeys {
	switch {
	case !proof.Claim.Restricted():
		return upperKeys{Upper: &proof.Bound}
	case proof.Claim.Case != nil:
		return upperKeys{UpperInCase: &proof.Bound}
	case proof.Claim.Region != nil:
		return upperKeys{UpperInRegion: &proof.Bound}
	}
	return upperKeys{UpperAtExactBudget: &proof.Bound}
}
