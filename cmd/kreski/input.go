package main

const standardInput = "standard input"

// inputName is what messages call a FILE argument.
func inputName(arg string) string {
	if arg == "-" {
		return standardInput
	}
	return arg
}
