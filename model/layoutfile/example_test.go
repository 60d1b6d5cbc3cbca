package layoutfile_test

import (
	"log"
	"os"
	"strings"

	"kreski/model/layoutfile"
)

// A grid from a spreadsheet is read, and written as YAML.
func Example() {
	file, err := layoutfile.Read(strings.NewReader("x;x;x\nx;;x\n"), "arch.csv", layoutfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := layoutfile.Write(os.Stdout, file.Layouts...); err != nil {
		log.Fatal(err)
	}
	// Output:
	// name: arch
	// variant: 5T
	// rules: standard
	// grid: |
	//   ###
	//   #.#
}
