package lab

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/coach"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

func (l *lab) scoreCommand() *cobra.Command {
	var rules ruleFlags
	cmd := &cobra.Command{
		Use:   "score SECRET GUESS",
		Short: "Print the reply to a guess",
		Long: `Print the reply to a guess as common-placed: the digits that it shares with the secret, and how
many of those are in the right place. Bulls and cows and Mastermind write it as 2A1B instead: two
in the right place, and one more in the wrong place.`,
		Example: `  puzzlelab score 5081 5980
  puzzlelab score 1122 1213 --rules mastermind`,
		Args: arguments(2, 2*numberley.MaxLength),
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := rules.resolve(cmd)
			if err != nil {
				return err
			}
			if len(args) > 2 {
				secret, rest := coach.TakeCode(args, w.Rules.Length)
				if len(rest) == 0 {
					return arguments(2, 2)(cmd, []string{secret})
				}
				guess, rest := coach.TakeCode(rest, w.Rules.Length)
				args = append([]string{secret, guess}, rest...)
				if len(rest) > 0 {
					return arguments(2, 2)(cmd, args)
				}
			}
			secret, secretErr := coach.ParseSecret(args[0], w.Rules)
			guess, guessErr := coach.ParseGuess(args[1], w.Rules, nil)
			if err := cmp.Or(secretErr, guessErr); err != nil {
				return err
			}
			l.printf("%s\n", w.Notation.Format(numberley.Score(secret, guess)))
			return nil
		},
	}
	rules.add(cmd)
	return cmd
}
