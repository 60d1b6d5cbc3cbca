package main

import (
	"cmp"
	"fmt"

	"kreski/cmd/kreski/internal/picture"
	"kreski/engine/check"
	"kreski/model"
)

// proofFigure shows a verified proof: the start and the region that it is about.
// The caption is always the checker's own statement, whatever the title.
func proofFigure(proof check.Proof, title string) picture.Figure {
	claim := proof.Claim
	title = cmp.Or(title, fmt.Sprintf("A proof by %s", proof.Method))
	start := model.Game{Variant: claim.Variant, Rules: claim.Rules, Start: claim.Start, Notes: model.Notes{Title: title}}
	return picture.Board{Game: start, Region: claim.Region, Caption: proof.Statement()}
}
