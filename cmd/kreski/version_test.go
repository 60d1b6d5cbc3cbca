package main

import (
	"runtime/debug"
	"testing"

	"gopkg.in/yaml.v3"
)

func TestABuildIsNamedByItsTagAndCommit(t *testing.T) {
	built := func(version, modified string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Version: version}, Settings: []debug.BuildSetting{
			{Key: "vcs.revision", Value: "0123456789abcdef"}, {Key: "vcs.time", Value: "2026-01-02T03:04:05Z"}, {Key: "vcs.modified", Value: modified},
		}}
	}
	const commit = "commit 0123456789ab of 2026-01-02"
	for _, c := range []struct {
		release string
		info    *debug.BuildInfo
		want    string
	}{
		{"", built("v1.2.0", "false"), "v1.2.0, " + commit},
		{"", built("(devel)", "false"), commit},
		{"", built("v0.0.0-20260102030405-0123456789ab+dirty", "true"), commit + ", with local changes"},
		{"2.0", built("v1.2.0", "false"), "2.0, " + commit},
		{"2.0", &debug.BuildInfo{}, "2.0"},
		{"", &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}, "devel, commit unknown: build it in a clone with -buildvcs=true"},
	} {
		if got := nameBuild(c.release, c.info); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestTheCitationHasItsRequiredKeys(t *testing.T) {
	var citation struct {
		Version        string `yaml:"cff-version"`
		Message, Title string
		Authors        []struct{ Name string }
	}
	err := yaml.Unmarshal([]byte(readPage(t, "CITATION.cff")), &citation)
	if err != nil || citation.Version != "1.2.0" || citation.Message == "" || citation.Title == "" || len(citation.Authors) == 0 {
		t.Errorf("got %+v, %v", citation, err)
	}
}
