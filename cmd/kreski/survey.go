package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kreski/cmd/kreski/internal/progress"
	"kreski/engine/assess"
	"kreski/engine/keep"
	"kreski/internal/safefile"
	"kreski/model"
)

type surveyCommand struct {
	cmd                *cobra.Command
	layouts            layoutFlags
	time               timeFlag
	threads            *int
	kernel             kernelFlag
	cache              cacheFlag
	save, from         *string
	improve, csv, json *bool
}

func newSurveyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "survey LAYOUT...",
		Short: "Compare layouts, and look for better ones",
		Long: `Survey ranks layouts by the best game that it finds from each. A LAYOUT is a
built-in name, a file with one layout or many, or a folder of such files.

--time is for the whole survey. Small layouts are solved by exhaustion. The others
get equal time for a search, and share one strip proof for each number of dots,
which is kept in your cache folder and checked before each use. Layouts that are
the same up to symmetry are assessed once. Every figure has passed the checker.

--improve gives most of the time to a search for a start with a longer game than
the best layout of each size has, and writes that start and its game.

A file that cannot be read is reported and left out, and the exit code is then 2.`,
		Example: `  kreski survey examples/layouts
  kreski survey many.yaml --time 2m --csv > table.csv
  kreski survey cross --improve --time 20m --save better`,
		Args:              argCount(1, -1),
		ValidArgsFunction: completeLayouts,
	}
	c := surveyCommand{
		cmd:     cmd,
		layouts: addLayoutFlags(cmd),
		time:    addTimeFlag(cmd, time.Minute),
		threads: addThreadsFlag(cmd),
		kernel:  addKernelFlag(cmd),
		cache:   addCacheFlag(cmd),
		save:    cmd.Flags().String("save", "", "save every game and certificate in a `DIR`"),
		improve: cmd.Flags().Bool("improve", false, "look for better starts with as many dots"),
		from:    cmd.Flags().String("from", "", "let --improve go on from the game in a `FILE`, if the survey finds none longer"),
		csv:     cmd.Flags().Bool("csv", false, "print the table as CSV"),
		json:    addJSONFlag(cmd),
	}
	cmd.RunE = c.run
	return cmd
}

// entry is a layout, and where it came from.
type entry struct {
	model.Layout
	file string
}

func (c surveyCommand) run(cmd *cobra.Command, args []string) error {
	if *c.csv && *c.json {
		return errors.New("--csv and --json cannot share standard output")
	}
	kernel, err := c.kernel.name()
	if err != nil {
		return err
	}
	entries, unread := c.read(args)
	if len(entries) == 0 {
		return errors.New("there is no layout to survey")
	}
	if err := c.probe(entries); err != nil {
		return err
	}
	best, err := c.givenChampion()
	if err != nil {
		return err
	}
	ctx, cancel := c.time.limit(cmd.Context())
	defer cancel()
	bar := progress.New(cmd.ErrOrStderr())
	rows, err := c.survey(ctx, entries, best, kernel, bar)
	bar.Done()
	if rows == nil {
		return err
	}
	if err := errors.Join(err, c.print(rows)); err != nil || unread == 0 {
		return err
	}
	return fmt.Errorf("%d of the files could not be read, and the table leaves them out", unread)
}

// read returns the layouts of every argument that can be read, and reports and counts the others.
func (c surveyCommand) read(args []string) (entries []entry, unread int) {
	fail := func(err error) {
		warnf(c.cmd, "%v", err)
		unread++
	}
	for _, arg := range args {
		files, err := layoutFiles(arg)
		if err != nil {
			fail(err)
		}
		for _, file := range files {
			layouts, err := c.layouts.all(file)
			if err != nil {
				fail(err)
				continue
			}
			for _, layout := range layouts {
				if err := layout.Claim().Validate(); err != nil {
					fail(fmt.Errorf("%s: %s: %w", inputName(file), layout.Name, err))
					continue
				}
				entries = append(entries, entry{layout, file})
			}
		}
	}
	return entries, unread
}

// layoutFiles is the argument itself, or a folder's files. It passes over hidden
// files, and over notes, results and pictures, which often stand beside layouts.
func layoutFiles(arg string) ([]string, error) {
	if info, err := os.Stat(arg); err != nil || !info.IsDir() || slices.Contains(model.BuiltinNames(), arg) {
		return []string{arg}, nil //nolint:nilerr // the layout reader names the cause
	}
	listed, err := os.ReadDir(arg)
	if err != nil {
		return nil, cannotRead(arg, err)
	}
	others := []string{".md", ".game", ".psol", ".msr", ".cert", ".part", ".svg", ".png", ".eps", ".gif"}
	var files []string
	for _, item := range listed {
		// Join would drop a leading "./", and a file named cross would read as the built-in layout.
		path := filepath.Clean(arg) + string(filepath.Separator) + item.Name()
		info, err := os.Stat(path)
		if (err != nil || info.Mode().IsRegular()) && !strings.HasPrefix(item.Name(), ".") && !slices.Contains(others, strings.ToLower(filepath.Ext(path))) {
			files = append(files, path)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s holds no layout files", arg)
	}
	return files, nil
}

// probe finds what would fail after the work, before it.
func (c surveyCommand) probe(entries []entry) error {
	if *c.improve && !slices.ContainsFunc(entries, func(e entry) bool { return e.Rules != model.Borrow }) {
		return errors.New("--improve needs standard or bonus rules: borrowing rules have no start")
	}
	if *c.save != "" {
		if err := os.MkdirAll(*c.save, 0o777); err != nil {
			return fmt.Errorf("--save: %w", err)
		}
	} else if !*c.improve {
		return nil
	}
	return safefile.Probe(filepath.Join(*c.save, "layout.yaml"))
}

// survey returns the ranked rows. An error that comes with rows has cost only a file, or their improvement.
func (c surveyCommand) survey(ctx context.Context, entries []entry, best champions, kernel string, bar *progress.Bar) ([]surveyRow, error) {
	start := time.Now()
	show := func(text string) { bar.Update(float64(time.Since(start))/float64(c.time.value), printable(text)) }
	games, proofs := map[int]string{}, map[string]string{}
	var unsaved error // a file that cannot be saved does not cost the table
	k := c.keeper()
	k.Warn = warnAbove(bar)
	opts := assess.SurveyOptions{
		Threads: *c.threads, CacheDir: c.cache.dir(), TempDir: *c.save, Kernel: kernel, Warn: warnAbove(bar),
		Progress: show,
		OnGame: func(index int, game model.Game) error {
			best.offer(entries[index].Name, game)
			if *c.save == "" {
				return nil
			}
			game.Notes = model.Notes{Title: entries[index].Name, Solver: "kreski survey"}
			file, err := k.Game("--save", "", game.Claim())
			if err == nil {
				games[index], err = file.Save(game)
			}
			unsaved = cmp.Or(unsaved, err)
			return nil
		},
	}
	if *c.save != "" {
		opts.OnCertificate = func(held *keep.Certificate) error {
			file, err := k.Proof("--save", "")
			if proof := held.Proof(); err == nil {
				proofs[keep.Name(proof.Claim, proof.Bound, "")], err = file.Save(ctx, held)
			}
			unsaved = cmp.Or(unsaved, err)
			return nil
		}
	}
	layouts := make([]model.Layout, len(entries))
	for i, e := range entries {
		layouts[i] = e.Layout
	}
	surveying := ctx
	if *c.improve {
		var cancel context.CancelFunc
		surveying, cancel = context.WithTimeout(ctx, c.time.value/4)
		defer cancel()
	}
	found, err := assess.Survey(surveying, layouts, opts)
	if err != nil {
		return nil, err
	}
	rows := make([]surveyRow, len(found))
	for i, row := range found {
		rows[i] = newSurveyRow(row, entries)
		if rows[i].Game = games[row.SameAs]; *c.save != "" && row.Proof != nil {
			rows[i].Certificate = proofs[keep.Name(row.Proof.Claim, row.Proof.Bound, "")]
		}
	}
	if *c.improve {
		rows, err = c.addImprovements(ctx, rows, best, show)
	}
	return rows, errors.Join(unsaved, err)
}

// keeper saves in the folder of --save. The survey itself fills the cache.
func (c surveyCommand) keeper() *keep.Keeper {
	k := newKeeper(c.cmd)
	k.Dir, k.Cache = *c.save, keep.Cache{}
	return k
}

func (c surveyCommand) savedName(claim model.Claim, result int, extension string) string {
	return filepath.Join(*c.save, keep.Name(claim, result, extension))
}
