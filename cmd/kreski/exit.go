package main

import (
	"context"
	"errors"
)

// The exit codes, which scripts rely on.
const (
	exitDone     = 0
	exitRejected = 1 // check read the file, and it does not establish its claim
	exitUsage    = 2 // bad usage, unreadable input, or something needed is missing
	exitNoAnswer = 3 // out of time, or no method gives an answer
)

// errReported is the cause to give when the command's output has said it all.
var errReported = errors.New("already reported")

type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return e.cause.Error() }
func (e *exitError) Unwrap() error { return e.cause }

// rejected ends the program with exitRejected.
func rejected(cause error) error { return &exitError{exitRejected, cause} }

// noAnswer ends the program with exitNoAnswer.
func noAnswer(cause error) error { return &exitError{exitNoAnswer, cause} }

// stopped reports whether err only says that time ran out or Ctrl-C was pressed.
func stopped(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	switch {
	case err == nil:
		return exitDone
	case stopped(err):
		return exitNoAnswer
	}
	return exitUsage
}
