package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

// maxThreads is far above any machine's cores, and keeps a slip from exhausting memory.
const maxThreads = 1024

// option is a flag's value. It is checked as it is parsed, and knows whether it was given.
type option[T any] struct {
	value T
	given bool

	kind  string // the word for the value in help
	shown string // the default in help
	parse func(string) (T, error)
}

func (o *option[T]) Set(text string) (err error) {
	o.value, err = o.parse(text)
	o.given = true
	return err
}

func (o *option[T]) String() string { return o.shown }
func (o *option[T]) Type() string   { return o.kind }

// ifGiven is the value, or nil if the flag was left out.
func (o *option[T]) ifGiven() *T {
	if !o.given {
		return nil
	}
	return &o.value
}

// addOption adds a flag that parse reads. The shell offers the choices.
func addOption[T any](cmd *cobra.Command, name, kind, usage string, parse func(string) (T, error), choices ...string) *option[T] {
	o := &option[T]{kind: kind, parse: parse}
	cmd.Flags().Var(o, name, usage)
	// This fails only for a flag that is missing or was added twice.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return o
}

// addIntFlag adds a flag for a whole number from least to most.
func addIntFlag(cmd *cobra.Command, name, usage string, least, most int) *option[int] {
	return addOption(cmd, name, "N", usage, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return n, nil
	})
}

// addThreadsFlag adds --threads. The number is at least 1.
func addThreadsFlag(cmd *cobra.Command) *int {
	o := addIntFlag(cmd, "threads", "the number of cores to use (default all)", 1, maxThreads)
	o.value = runtime.GOMAXPROCS(0)
	return &o.value
}

// addJSONFlag adds --json.
func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the result as JSON")
}

// timeFlag is --time. Its value is zero for no limit.
type timeFlag struct{ *option[time.Duration] }

// addTimeFlag adds --time, with a default that is zero for no limit.
func addTimeFlag(cmd *cobra.Command, byDefault time.Duration) timeFlag {
	shown := "no limit"
	if byDefault > 0 {
		shown = byDefault.String()
	}
	o := addOption(cmd, "time", "DURATION", "the time allowed, such as 30s, 10m or 2h (default "+shown+")", parseTime)
	o.value = byDefault
	return timeFlag{o}
}

func parseTime(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, errors.New("use a time above zero with its unit, such as 30s, 10m or 2h")
	}
	return limit, nil
}

// limit returns a context that ends when the time is up, or with its parent.
func (f timeFlag) limit(parent context.Context) (context.Context, context.CancelFunc) {
	if f.value == 0 {
		return context.WithCancel(parent)
	}
	return context.WithTimeout(parent, f.value)
}
