package harness

import (
	"bufio"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/kernel"
)

// release is the number of the first entry in CHANGELOG.md.
const release = "2.0.0"

// Version returns the lab's version, with the commit if the build recorded one.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasSuffix(info.Main.Path, "/puzzlelab/puzzlelab") {
		return release
	}
	return versionOf(info)
}

func versionOf(info *debug.BuildInfo) string {
	commit, modified := "", ""
	// `go install` from a repository records the commit only in the module's version.
	if m := regexp.MustCompile(`\d{14}-([0-9a-f]{12})`).FindStringSubmatch(info.Main.Version); m != nil {
		commit = "+" + m[1]
	}
	for _, s := range info.Settings {
		switch {
		case s.Key == "vcs.revision":
			commit = "+" + s.Value[:min(len(s.Value), 12)]
		case s.Key == "vcs.modified" && s.Value == "true":
			modified = ".modified"
		}
	}
	return release + commit + modified
}

// ThisMachine describes the machine, without anything that identifies it.
func ThisMachine() *results.Machine {
	return &results.Machine{
		OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpuModel(), Cores: runtime.NumCPU(),
		Go: runtime.Version(), Kernel: kernel.Name(),
	}
}

// cpuModel returns the processor's name where the system has a file that tells it.
func cpuModel() string {
	f, err := os.Open("/proc/cpuinfo")
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	for lines := bufio.NewScanner(f); lines.Scan(); {
		if name, value, _ := strings.Cut(lines.Text(), ":"); strings.TrimSpace(name) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
