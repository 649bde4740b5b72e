package lab

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench/harness"
)

func (l *lab) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version, the commit and the kernel in use",
		Example: "  puzzlelab version",
		Args:    arguments(0, 0),
		Run: func(*cobra.Command, []string) {
			release, commit, _ := strings.Cut(harness.Version(), "+")
			m := harness.ThisMachine()
			l.printf("puzzlelab %s\ncommit %s\nkernel %s\n%s %s/%s\n",
				release, cmp.Or(commit, "not recorded"), m.Kernel, m.Go, m.OS, m.Arch)
		},
	}
}
