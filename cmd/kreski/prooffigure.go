package main

import (
	"cmp"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/picture"
	"kreski/engine/check"
	"kreski/model"
)

// proofFigure shows a verified proof: the start and the region that it is about.
// The caption is always the checker's own statement, whatever the title.
func proofFigure(proof check.Proof, title string) picture.Figure {
	claim := proof.Claim
	method := string(proof.Method)
	if proof.Method == certificates.RegionLP {
		method = "linear programming"
	}
	title = cmp.Or(title, "A proof by "+method)
	start := model.Game{Variant: claim.Variant, Rules: claim.Rules, Start: claim.Start, Notes: model.Notes{Title: title}}
	return picture.Board{Game: start, Region: claim.Region, Caption: "Verified: " + proof.Statement() + "."}
}
