package main

import (
	"kreski/engine/check"
	"kreski/model"
)

// upperKeys are the JSON keys of a bound, to embed in a command's result. Upper
// is only ever an unrestricted bound, and null otherwise.
type upperKeys struct {
	Upper              *int `json:"upper"`
	UpperInRegion      *int `json:"upper_in_region,omitempty"`
	UpperInCase        *int `json:"upper_in_case,omitempty"`
	UpperAtExactBudget *int `json:"upper_at_exact_budget,omitempty"`
}

// upperKeysOf uses the key of the claim's last restriction. An exact budget in a region
// must not pass for a bound in that region.
func upperKeysOf(proof check.Proof) (keys upperKeys) {
	restrictions := proof.Claim.Restrictions()
	if len(restrictions) == 0 {
		return upperKeys{Upper: &proof.Bound}
	}
	switch restrictions[len(restrictions)-1] {
	case model.InRegion:
		keys.UpperInRegion = &proof.Bound
	case model.InCase:
		keys.UpperInCase = &proof.Bound
	case model.AtExactBudget:
		keys.UpperAtExactBudget = &proof.Bound
	}
	return keys
}
