package lp_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"kreski/lp"
	"kreski/model"
)

func ExampleExportCase() {
	claim := model.BudgetClaim(model.Touching5, 4)
	claim.Case = &model.Case{Width: 5, Height: 1}
	var text strings.Builder
	if err := lp.ExportCase(&text, claim, lp.ExportOptions{Format: lp.FormatLP}); err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(text.String()) {
		if strings.Contains(line, "sees_line") {
			fmt.Print(line[1:])
		}
	}
	// Output:
	// strip_h_m1_sees_line_h_0_0: line_h_0_0 - step_h_m1_1_ZF_Z2 = 0
	// strip_h_0_sees_line_h_0_0: line_h_0_0 - step_h_0_1_FZ_2Z = 0
}

// This needs Clp, so it states no output. TestTheExamplesThatNeedClp runs it.
func ExampleSolveCase() {
	claim := model.BudgetClaim(model.Disjoint5, 14)
	cuts := [4]int{1, 0, 2, 1}
	claim.Case = &model.Case{Width: 6, Height: 5, Lo: cuts, Hi: cuts}
	solution, err := lp.SolveCase(context.Background(), claim)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f proves %d\n", solution.Value, solution.Proof.Bound()) // 7.17 proves 7
}
