package gamefile_test

import (
	"log"
	"os"
	"strings"

	"kreski/model/gamefile"
)

// A game is read from Pentasol, and written as MSR.
func Example() {
	file, err := gamefile.Read(strings.NewReader("(28,28)\n(29,28) - -2\n"), "opening.psol", gamefile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := gamefile.Write(os.Stdout, file.Game, gamefile.MSR); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": "0.1",
	//   "variant": "5T",
	//   "score": 1,
	//   "bbox": [0, 0, 9, 9],
	//   "moves": [
	//     {"x": 4, "y": 3, "dir": "H", "pos": 4}
	//   ]
	// }
}
