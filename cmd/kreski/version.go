package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set in a release, with -ldflags "-X main.version=...".
var version string

func versionText() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(version, module, "devel"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
