package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"kreski/certificates"
	"kreski/cmd/kreski/internal/progress"
	"kreski/internal/safefile"
	"kreski/lp"
	"kreski/model"
)

// shard is the value of --shard.
type shard struct{ index, count int }

func parseShard(text string) (shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(before)
	count, err2 := strconv.Atoi(after)
	if err1 != nil || err2 != nil || index < 1 || index > count || count > lp.MaxShards {
		return shard{}, fmt.Errorf("use I/N, as in 3/16, with I from 1 to N and N at most %d", lp.MaxShards)
	}
	return shard{index, count}, nil
}

// shardReport has an upper that is always null, for a part bounds nothing.
type shardReport struct {
	Claim model.Claim `json:"claim"`
	upperKeys
	Target     int     `json:"target"`
	Shard      int     `json:"shard"`
	Shards     int     `json:"shards"`
	Part       *string `json:"part"`
	Reason     *string `json:"reason"`
	Iterations int64   `json:"iterations"`
	Seconds    float64 `json:"seconds"`
}

func (c boundCommand) runShard(cmd *cobra.Command, asked model.Claim) error {
	start, s := time.Now(), c.shard.value
	if err := c.refuseWithShard(cmd); err != nil {
		return err
	}
	// A strip proof sees only the number of dots.
	claim := model.BudgetClaim(asked.Variant, asked.Budget)
	claim.Case = asked.Case
	path := cmp.Or(*c.out, defaultName(claim, c.target.value, fmt.Sprintf("-%dof%d.part", s.index, s.count)))
	if err := probePart(path); err != nil {
		return err
	}
	kernel, err := c.kernel.name()
	if err != nil {
		return err
	}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	bar := progress.New(cmd.ErrOrStderr())
	part, err := lp.ProveShard(ctx, claim, s.index, s.count, lp.StripOptions{
		Target: &c.target.value, Threads: *c.threads, Kernel: kernel, WorkDir: *c.work, From: *c.plan,
		Progress: func(p lp.StripProgress) {
			bar.Update(p.Fraction, fmt.Sprintf("part %d of %d, %d leaves", s.index, s.count, p.Leaves))
		},
	})
	bar.Done()
	report := shardReport{Claim: claim, Target: c.target.value, Shard: s.index, Shards: s.count}
	switch {
	case errors.Is(err, lp.ErrUnfinished) || stopped(err):
		report.Reason, report.Seconds = new(plainCauses.Replace(err.Error())), seconds(start)
		return c.reportUnfinished(cmd, report)
	case errors.Is(err, lp.ErrNoStrips):
		return noAnswer(err)
	case err != nil:
		return err
	}
	report.Part, report.Iterations = &path, part.Iterations()
	if err := cmp.Or(safefile.Stream(path, part.WriteCertificate), part.Close()); err != nil {
		return err
	}
	if report.Seconds = seconds(start); *c.json {
		return printJSON(cmd, report)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "part %d of %d is in %s (%d iterations, %.1f s)\nit proves nothing until kreski merge has joined and checked all the parts\n",
		s.index, s.count, printable(path), report.Iterations, report.Seconds)
	return nil
}

func (c boundCommand) refuseWithShard(cmd *cobra.Command) error {
	switch {
	case !c.target.given:
		return errors.New("--shard needs --target, the same for all shards")
	case c.method.given && c.method.value != certificates.Strips:
		return errors.New("only a strip proof has shards")
	case cmd.Flags().Changed("with"):
		return errors.New("a shard takes no --with: to go on from a certificate, give it to all shards as --plan")
	case cmd.Flags().Changed("plan") && *c.plan == "":
		return errors.New("--plan is empty")
	case *c.plan == "-" || safefile.IsDevice(*c.plan):
		return errors.New("a plan is read more than once, so it must be a file")
	}
	for _, name := range []string{"region", "game", "plot"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s does not go with --shard, which only writes a part of a strip proof", name)
		}
	}
	return nil
}

// probePart finds a bad file name before the work, and keeps a part from replacing a proof.
func probePart(path string) error {
	if header, ok := peekHeader(path); ok && header.Part == nil {
		return fmt.Errorf("%s holds a whole certificate, which a part must not replace", path)
	}
	return probeCertificate(path)
}

// peekHeader reads what a file claims to be, if it is a certificate or a part.
func peekHeader(path string) (certificates.Header, bool) {
	if safefile.IsDevice(path) {
		return certificates.Header{}, false
	}
	file, err := os.Open(path)
	if err != nil {
		return certificates.Header{}, false
	}
	defer func() { _ = file.Close() }()
	reader, err := certificates.NewReader(file)
	if err != nil {
		return certificates.Header{}, false
	}
	return reader.Header, true
}

func (c boundCommand) reportUnfinished(cmd *cobra.Command, report shardReport) error {
	if *c.json {
		if err := printJSON(cmd, report); err != nil {
			return err
		}
	}
	kept := "with --work DIR, its work would have been kept"
	if *c.work != "" {
		kept = "its work is kept in " + *c.work
	}
	return noAnswer(fmt.Errorf("part %d of %d was not written (%s); %s", report.Shard, report.Shards, *report.Reason, kept))
}

// explainFullDisk says what to do about an error that comes from a lack of space.
func explainFullDisk(err error, work string) error {
	full := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	if runtime.GOOS == "windows" {
		full = []syscall.Errno{39, 112} // ERROR_HANDLE_DISK_FULL and ERROR_DISK_FULL
	}
	switch errno, _ := errors.AsType[syscall.Errno](err); {
	case !slices.Contains(full, errno):
		return err
	case work == "":
		return fmt.Errorf("%w; make room, or keep a strip proof's work on a larger disk with --work DIR", err)
	}
	return fmt.Errorf("%w; the work so far is safe in %s: make room, and the same command continues from it", err, work)
}
