package check

import (
	"strings"
	"testing"

	"kreski/model"
)

func expectError(t testing.TB, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got %v, want an error that says %q", err, phrase)
	}
}

// startOf reads the '#' of rows that spaces part.
func startOf(rows string) (dots []model.Point) {
	for y, row := range strings.Fields(rows) {
		for x := range row {
			if row[x] == '#' {
				dots = append(dots, model.Point{X: x, Y: y})
			}
		}
	}
	return dots
}
