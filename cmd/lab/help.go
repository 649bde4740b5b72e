package lab

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// afterFlags is the annotation for the part of a command's help that comes last.
const afterFlags = "after flags"

// groupFlags has the help of a command with many flags show them under headings. Those under none come first.
func groupFlags(root *cobra.Command) {
	groups := [][2]string{
		{"The game of Numberley", strings.Join(ruleFlagNames(), " ")},
		{"Hanoi and the buckets", "disks pegs pairs max-size growth start cases"},
		{"Other kinds of strategy", "games score"},
		{"Timing, seeds and charts", "count threads seed seeds timeout pdf paper"},
		{"How a program is talked to, if the lab does not find out", "intro reply guess-pattern symbols peg-names"},
		{"How a program is run", "fresh " + strings.Join(limitFlagNames(), " ")},
	}
	grouped := func(cmd *cobra.Command) string {
		sets, count := make([]pflag.FlagSet, 1+len(groups)), 0
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			count++
			sets[1+slices.IndexFunc(groups, func(g [2]string) bool { return slices.Contains(strings.Fields(g[1]), f.Name) })].AddFlag(f)
		})
		text := sets[0].FlagUsages()
		for i, group := range groups {
			if sets[1+i].HasFlags() {
				text += "\n" + group[0] + ":\n" + sets[1+i].FlagUsages()
			}
		}
		if count < 15 {
			text = cmd.LocalFlags().FlagUsages()
		}
		return strings.TrimRight(text+"\n"+cmd.Annotations[afterFlags], " \n")
	}
	plain := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		var usage strings.Builder
		out := cmd.OutOrStderr()
		cmd.SetOut(&usage)
		err := plain(cmd)
		cmd.SetOut(out)
		cmd.Print(strings.Replace(usage.String(), strings.TrimRight(cmd.LocalFlags().FlagUsages(), " \n"), grouped(cmd), 1))
		return err
	})
}
