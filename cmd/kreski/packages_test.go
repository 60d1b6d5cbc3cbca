package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kreski/internal/testenv"
)

func TestImportsFollowTheTableOfPackages(t *testing.T) {
	allowed := map[string][]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|.*\\|(.*)\\|$").FindAllStringSubmatch(readPage(t, "docs/architecture.md"), -1) {
		allowed[row[1]] = regexp.MustCompile(`[a-z/]+`).FindAllString(row[2], -1)
	}
	// The workings in an internal folder count as the package that holds it.
	owner := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, "kreski/"), "/internal/")
		return name
	}
	t.Chdir(repository)
	for line := range strings.Lines(testenv.Run(t, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		if !strings.HasPrefix(line, "kreski/") || strings.HasPrefix(line, "kreski/internal/") {
			continue
		}
		user := owner(paths[0])
		if _, listed := allowed[user]; !listed {
			t.Errorf("docs/architecture.md does not list %s", user)
		}
		for _, path := range paths[1:] {
			ours := strings.HasPrefix(path, "kreski/") && !strings.HasPrefix(path, "kreski/internal/")
			if used := owner(path); ours && used != user && !slices.Contains(allowed[user], used) {
				t.Errorf("%s may not import %s", paths[0], path)
			}
		}
	}
}

func TestAnotherModuleProvesAndChecks(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds a program")
	}
	root, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	// With our own requirements and sums, the build needs no network.
	module := strings.Replace(readPage(t, "go.mod"), "module kreski", "module example", 1)
	files := map[string]string{
		"go.mod": fmt.Sprintf("%s\nrequire kreski v0.0.0\nreplace kreski => %q\n", module, root),
		"go.sum": readPage(t, "go.sum"),
	}
	for _, block := range fencedBlock.FindAllStringSubmatch(readPage(t, "docs/architecture.md"), -1) {
		if block[1] == "go" {
			files["main.go"] = block[2]
		}
	}
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output := testenv.Run(t, "go", "run", ".")
	match := regexp.MustCompile(`no game from any start of at most 8 dots.* has more than (\d+) lines`).FindStringSubmatch(output)
	if match == nil {
		t.Fatalf("the program printed %q", output)
	}
	if bound, _ := strconv.Atoi(match[1]); bound > 16 {
		t.Errorf("the bound is %d, and the target was 16", bound)
	}
}
