package harness

import (
	"runtime/debug"
	"testing"
)

func TestTheCommitComesFromTheModulesVersion(t *testing.T) {
	for version, want := range map[string]string{"v0.0.0-20261201101500-0123456789ab": release + "+0123456789ab", "(devel)": release} {
		if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: version}}); got != want {
			t.Errorf("%s gives %s, want %s", version, got, want)
		}
	}
}
