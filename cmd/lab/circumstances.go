package lab

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A circumstance is one in which some flags do not apply. Its text says so in the error.
type circumstance string

// The circumstances that the command line alone shows.
const (
	withAgainstRev          circumstance = "with --against-rev"
	withAgainst             circumstance = "with --against"
	withoutAgainst          circumstance = "without --against or --against-rev"
	withResults             circumstance = "with --results, which runs nothing"
	withUpdate              circumstance = "with --update"
	withoutUpdate           circumstance = "without --update: the baseline says what to run"
	withFind                circumstance = "with --find, which chooses its own commits"
	withRevisions           circumstance = "here: only a program has revisions to build and time"
	forFewestAtWorst        circumstance = "to this objective, which tries one limit on guesses after another"
	withBudget              circumstance = "with --budget, which sets the time of a whole search"
	forShard                circumstance = "to a shard, but to the last plain run"
	withoutOut              circumstance = "without --out"
	forEveryLoss            circumstance = "to csv or json, which list every loss"
	withoutDot              circumstance = "without --format dot"
	withSecret              circumstance = "with --secret"
	forOneGuess             circumstance = "to a single guess"
	withNoMovesListed       circumstance = "with --summary or --format json, which list no moves"
	withNoActionsListed     circumstance = "with --summary or --format json, which list no actions"
	withJSON                circumstance = "with --format json"
	withTrace               circumstance = "with --trace"
	withMove                circumstance = "with --move"
	withoutProgram          circumstance = "without --bot, --player or --function"
	withoutPlayer           circumstance = "without --player"
	withoutPlayerOrFunction circumstance = "without --player or --function"
	withoutSandbox          circumstance = "without --sandbox"
)

// The circumstances that a command finds out as it goes, and then passes to checkFlagsIn.
const (
	withOldBaseline   circumstance = "to a baseline that exists, which has its own"
	withNoneSeeded    circumstance = "here: none of the strategies uses a seed"
	forUnseeded       circumstance = "to %s, which uses no seed"
	atPosition        circumstance = "to a position, but to a whole game"
	afterOtherOpening circumstance = "to a game that opened otherwise"
	forOtherTowers    circumstance = "to anything but the classic tower on 3 pegs"
	forOneSubmission  circumstance = "to one submission"
)

// checkFlags returns an error for a flag that does not apply, as far as the command line shows. It precedes every
// command.
func checkFlags(cmd *cobra.Command) error {
	for _, c := range circumstancesOf(cmd) {
		if err := checkFlagsIn(cmd, c); err != nil {
			return err
		}
	}
	return nil
}

// circumstancesOf returns those that a command line shows, the most telling first.
func circumstancesOf(cmd *cobra.Command) (holding []circumstance) {
	when := func(holds bool, c circumstance) {
		if holds {
			holding = append(holding, c)
		}
	}
	has := cmd.Flags().Changed
	isOn := func(flag string) bool { return valueOf(cmd, flag) == "true" }
	format := valueOf(cmd, "format")
	switch cmd.Name() {
	case "check":
		when(has("against-rev"), withAgainstRev)
		when(has("against-rev"), withRevisions)
		when(valueOf(cmd, "against") != "", withAgainst)
		if holding == nil && valueOf(cmd, "baseline") != "" {
			when(true, withoutAgainst)
			when(valueOf(cmd, "results") != "", withResults)
			when(isOn("update"), withUpdate)
			when(!isOn("update"), withoutUpdate)
		}
	case "history":
		when(isOn("find"), withFind)
		when(true, withRevisions)
	case "optimize":
		when(valueOf(cmd, "objective") == results.FewestAtWorst, forFewestAtWorst)
		when(has("budget"), withBudget)
		when(has("shard") && has("state"), forShard)
		when(!has("out"), withoutOut)
	case "run", "sweep":
		when(!has("out"), withoutOut)
	case "explain":
		when(format == "csv" || format == "json", forEveryLoss)
	case "export":
		when(format != "dot", withoutDot)
	case "play":
		when(has("secret"), withSecret)
	case "score":
		when(true, forOneGuess)
	case results.Numberley, results.Hanoi, results.Buckets: // of solve
		listsNothing := isOn("summary") || format == "json"
		when(isOn("draw") && listsNothing, withNoMovesListed)
		when(isOn("steps") && listsNothing, withNoActionsListed)
		when(isOn("trace") && format == "json", withJSON)
		when(isOn("trace"), withTrace)
		when(has("move"), withMove)
	}
	if cmd.Flags().Lookup("player") != nil {
		when(!has("bot") && !has("player") && !has("function"), withoutProgram)
		when(!has("player"), withoutPlayer)
		when(!has("player") && !has("function"), withoutPlayerOrFunction)
		when(!isOn("sandbox"), withoutSandbox)
	}
	return holding
}

// valueOf returns a flag's value in lower case, or "" if the command has no such flag.
func valueOf(cmd *cobra.Command, name string) string {
	flag := cmd.Flags().Lookup(name)
	if flag == nil {
		return ""
	}
	return strings.ToLower(flag.Value.String())
}
