package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/internal/safefile"
	"kreski/model"
	"kreski/model/gamefile"
)

// defaultName names a file after a claim and its result, as in 5T-b36-484.cert. A
// start or a region that a word cannot name adds a fingerprint, so that results
// for different claims do not replace each other.
func defaultName(c model.Claim, result int, extension string) string {
	parts := []string{c.Variant.String()}
	var unnamed []string
	switch name := builtinName(c); {
	case c.Rules == model.Borrow:
		parts = append(parts, fmt.Sprintf("b%d", c.Budget))
	case name != "":
		parts = append(parts, name)
	default:
		parts, unnamed = append(parts, fmt.Sprintf("%ddots", len(c.Start))), append(unnamed, fmt.Sprint(c.Start))
	}
	if c.Rules == model.Bonus {
		parts = append(parts, "bonus")
	}
	if c.ExactBudget {
		parts = append(parts, "exact")
	}
	if c.Region != nil {
		width, height := c.Region.Size()
		parts = append(parts, fmt.Sprintf("in%dx%d", width, height))
		usual := c.Region.At(model.Point{})
		if len(c.Start) > 0 {
			usual = usual.CentredOn(c.Start)
		}
		if points := c.Region.Points(); len(points) < width*height || !c.Region.Equal(usual) {
			unnamed = append(unnamed, fmt.Sprint(points))
		}
	}
	if c.Case != nil {
		parts, unnamed = append(parts, fmt.Sprintf("case%dx%d", c.Case.Width, c.Case.Height)), append(unnamed, fmt.Sprint(*c.Case))
	}
	if unnamed != nil {
		parts = append(parts, fmt.Sprintf("%.3x", sha256.Sum256([]byte(strings.Join(unnamed, " ")))))
	}
	return fmt.Sprintf("%s-%d%s", strings.Join(parts, "-"), result, extension)
}

func builtinName(c model.Claim) string {
	for _, name := range model.BuiltinNames() {
		if l, _ := model.Builtin(name, c.Variant); slices.Equal(model.Sorted(l.Dots), model.Sorted(c.Start)) {
			return name
		}
	}
	return ""
}

// probeCertificate finds a bad name for a certificate before the work, and not after it.
// For search --out names the game, so a habit from there could cost the user a record.
func probeCertificate(path string) error {
	switch {
	case path == "-":
		return errors.New("a certificate is saved in a file: name one with --out")
	case gamefile.FormatOf(path) != gamefile.Native || strings.EqualFold(filepath.Ext(path), ".game"):
		return fmt.Errorf("--out names a certificate, and %s is the name of a game (bound and solve take that as --game)", path)
	}
	return safefile.Probe(path)
}

// saveCertificate writes the certificate of a verified proof to out, and returns
// where it went. It takes the default name if out is empty or holds a better proof.
func saveCertificate(cmd *cobra.Command, out string, proof check.Proof, write func(io.Writer) error) (string, error) {
	byDefault := defaultName(proof.Claim, proof.Bound, ".cert")
	if bound, better := holdsBetterProof(cmd, out, proof); better {
		warnf(cmd, "%s holds a better bound, %d, and is kept", out, bound)
		out = ""
	}
	path := cmp.Or(out, byDefault)
	return path, safefile.Stream(path, write)
}

// holdsBetterProof reports whether the file proves a lower bound for the proof's
// claim. One whose check is interrupted counts, so that nothing is lost.
func holdsBetterProof(cmd *cobra.Command, path string, proof check.Proof) (bound int, better bool) {
	if path == "" || safefile.IsDevice(path) {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer func() { _ = file.Close() }()
	old, err := certificates.NewReader(file)
	if err != nil || old.Header.Bound >= proof.Bound || proof.Claim.Within(old.Header.Claim) != nil {
		return 0, false
	}
	if _, err = file.Seek(0, io.SeekStart); err == nil {
		_, err = check.Certificate(cmd.Context(), file, check.Options{})
	}
	return old.Header.Bound, err == nil || stopped(err)
}
