package main

import (
	"log"
	"os"
	"testing"
)

// TestMain keeps every test away from the user's cache and choice of kernel.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "kreski-cache")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, value := range map[string]string{cacheVariable: dir, kernelVariable: ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
