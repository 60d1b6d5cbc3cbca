package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version is set in a release, with -ldflags "-X main.version=...".
var version string

func versionText() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return fmt.Sprintf("%s (%s, %s/%s)", nameBuild(version, info), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// nameBuild gives the release or the tag, and the commit, as far as Go has recorded them.
func nameBuild(release string, info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	commit := fmt.Sprintf("%.12s", settings["vcs.revision"])
	// Between tags, Go makes a version up from the commit.
	tag := strings.TrimSuffix(info.Main.Version, "+dirty")
	if tag == "(devel)" || commit != "" && strings.HasSuffix(tag, commit) {
		tag = ""
	}
	var parts []string
	if name := cmp.Or(release, tag); name != "" {
		parts = append(parts, name)
	}
	if commit != "" {
		day, _, _ := strings.Cut(settings["vcs.time"], "T")
		parts = append(parts, fmt.Sprintf("commit %s of %s", commit, day))
	}
	if settings["vcs.modified"] == "true" {
		parts = append(parts, "with local changes")
	}
	return cmp.Or(strings.Join(parts, ", "), "devel, commit unknown: build it in a clone with -buildvcs=true")
}
