package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kreski/model"
)

type checkCommand struct {
	problem problemFlags
	layout  *string
	time    timeFlag
	threads *int
	json    *bool
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Verify certificates and games, and say what they establish",
		Long: `Check verifies a certificate or replays a game, in integers and with code of its
own, and says in words what the file establishes. It tells the kind and the
format from the content. A FILE of - is standard input.

Given several files or a folder, it checks each, and prints the interval that
those which pass establish together for each claim.

With --layout or --budget, a certificate must also bound the games from that
start, and a game must be one of them. With --variant, a certificate must hold
for that variant, and a game is replayed in it.

The exit code is 0 if verified, 1 if rejected, 2 if a file cannot be read, and
3 if time ran out. It is 0 for several files only if all are verified.`,
		Example: `  kreski check 5T-b36-484.cert --layout cross
  kreski check record.psol --variant 5D
  kreski check 5T-b36-484.cert 5T-b36-317.game
  kreski check results`,
		Args: argCount(1, -1),
	}
	c := checkCommand{
		problem: problemFlags{layoutFlags: addLayoutFlags(cmd), budget: addBudgetFlag(cmd)},
		layout:  cmd.Flags().String("layout", "", "a `LAYOUT` that each file must cover"),
		time:    addTimeFlag(cmd, 0),
		threads: addThreadsFlag(cmd),
		json:    addJSONFlag(cmd),
	}
	_ = cmd.RegisterFlagCompletionFunc("layout", completeLayouts) // the flag is there
	cmd.RunE = c.run
	return cmd
}

func (c checkCommand) run(cmd *cobra.Command, args []string) error {
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	cmd.SetContext(ctx)
	asked, err := c.askedClaim(cmd, args)
	if err != nil {
		return err
	}
	if len(args) > 1 || isFolder(args[0]) {
		return c.runMany(cmd, args, asked)
	}
	result, err := c.file(cmd, args[0], asked)
	if err != nil {
		return err
	}
	return c.report(cmd, result)
}

// askedClaim is what --layout or --budget names, or nil if there is neither.
func (c checkCommand) askedClaim(cmd *cobra.Command, args []string) (*model.Claim, error) {
	var layout []string
	switch {
	case *c.layout == "-" && slices.Contains(args, "-"):
		return nil, errors.New("standard input cannot be both the file and the layout")
	case cmd.Flags().Changed("layout"):
		layout = []string{*c.layout}
	case c.problem.budget.given:
	case c.problem.rules.given:
		return nil, errors.New("--rules says how to play a layout, so it needs --layout")
	default:
		return nil, nil
	}
	claim, _, err := c.problem.start(layout)
	return &claim, err
}

func (c checkCommand) report(cmd *cobra.Command, r checkResult) error {
	if *c.json {
		if err := printJSON(cmd, r); err != nil {
			return err
		}
		return r.Verdict.exit()
	}
	lines := append([]string{r.headline()}, r.details...)
	if r.SHA256 != nil {
		lines = append(lines, "sha256: "+*r.SHA256)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s\nchecker: %s\n", strings.Join(lines, "\n"), r.Checker)
	return r.Verdict.exit()
}
