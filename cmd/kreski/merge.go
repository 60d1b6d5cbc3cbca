package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/progress"
	"kreski/engine/assess"
	"kreski/internal/safefile"
	"kreski/model"
)

type mergeCommand struct {
	out     *string
	time    timeFlag
	threads *int
	json    *bool
}

type mergeReport struct {
	Claim *model.Claim `json:"claim"`
	upperKeys
	Method      certificates.Method `json:"method,omitempty"`
	Statement   string              `json:"statement,omitempty"`
	Certificate *string             `json:"certificate"`
	Leaves      int64               `json:"leaves,omitempty"`
	Reason      *string             `json:"reason"`
	Missing     []int               `json:"missing,omitempty"`
	Faults      []mergeFault        `json:"faults,omitempty"`
	Seconds     float64             `json:"seconds"`
}

type mergeFault struct {
	Path   string `json:"file"`
	Reason string `json:"reason"`
}

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the parts of a proof, and check it",
		Long: `Merge joins the parts that "kreski bound --target N --shard I/N" wrote, in any
order. The certificate is saved only if it passes the checker.

Otherwise merge names every part that is missing, doubled, damaged or from
another run, and the exit code is 2. If the parts fit together and the checker
rejects the proof, it names those that hold a bad leaf, and the exit code is 1.`,
		Example: `  kreski merge 5T-b36-484-*of16.part
  kreski merge parts/*.part --out record.cert`,
		Args: argCount(1, -1),
	}
	c := mergeCommand{
		out:     cmd.Flags().String("out", "", "the certificate's `FILE` (default named after the claim and the bound)"),
		time:    addTimeFlag(cmd, 0),
		threads: addThreadsFlag(cmd),
		json:    addJSONFlag(cmd),
	}
	cmd.RunE = c.run
	return cmd
}

func (c mergeCommand) run(cmd *cobra.Command, parts []string) error {
	start := time.Now()
	// The default name is not known until the parts have been read.
	place := cmp.Or(*c.out, "merged.cert")
	if err := probeCertificate(place); err != nil {
		return err
	}
	if header, ok := peekHeader(*c.out); ok && header.Part != nil {
		return fmt.Errorf("%s holds a part, which the certificate must not replace", *c.out)
	}
	file, err := safefile.Create(place)
	if err != nil {
		return err
	}
	defer file.Discard()
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	bar := progress.New(cmd.ErrOrStderr())
	show := func(stage string, fraction float64) { bar.Update(fraction, stage) }
	proof, err := assess.Merge(ctx, parts, file, assess.MergeOptions{Threads: *c.threads, Progress: show})
	bar.Done()
	if refusal, ok := errors.AsType[*assess.MergeError](err); ok {
		return c.refuse(cmd, refusal, start)
	} else if err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	byDefault := defaultName(proof.Claim, proof.Bound, ".cert")
	path := cmp.Or(*c.out, byDefault)
	if bound, better := holdsBetterProof(cmd, *c.out, proof); better {
		warnf(cmd, "%s holds a better bound, %d, and is kept", path, bound)
		path = filepath.Join(filepath.Dir(file.Name()), byDefault)
	}
	if err := file.CommitAs(path); err != nil {
		return err
	}
	if *c.json {
		return printJSON(cmd, mergeReport{
			Claim: &proof.Claim, upperKeys: upperKeysOf(proof), Method: proof.Method, Statement: proof.Statement(),
			Certificate: &path, Leaves: proof.Leaves, Seconds: seconds(start),
		})
	}
	fmt.Fprintf(cmd.OutOrStdout(), "verified: %s\ncertificate: %s (%d leaves, checked)\n", proof.Statement(), printable(path), proof.Leaves)
	return nil
}

func (c mergeCommand) refuse(cmd *cobra.Command, refusal *assess.MergeError, start time.Time) error {
	if *c.json {
		report := mergeReport{Reason: new(refusal.Error()), Missing: refusal.Missing, Seconds: seconds(start)}
		for _, fault := range refusal.Faults {
			report.Faults = append(report.Faults, mergeFault(fault))
		}
		if err := printJSON(cmd, report); err != nil {
			return err
		}
	}
	for _, line := range refusal.Lines() {
		fmt.Fprintln(cmd.ErrOrStderr(), "kreski:", printable(line))
	}
	if refusal.Rejection != nil {
		return rejected(errReported)
	}
	return errReported
}
