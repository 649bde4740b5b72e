package lab

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/coach"
)

func (l *lab) playCommand() *cobra.Command {
	var rules ruleFlags
	var typed string
	var seed uint64
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Guess the lab's secret",
		Long: `The lab thinks of a secret, and you guess. An invalid guess costs no turn; "hint" suggests one and
"quit" gives up. At the end it shows how each guess narrowed the field, and the best guesser's game.`,
		Example: `  puzzlelab play
  puzzlelab play --rules mastermind --seed 7`,
		Args: onlyNumberley,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := rules.workload(cmd)
			if err != nil {
				return err
			}
			d := coach.NewDialogue(l.stdin, l.stdout)
			if cmd.Flags().Changed("secret") {
				secret, err := d.ReadSecret(cmd.Context(), typed, w.Rules)
				if err != nil {
					return err
				}
				return d.Play(cmd.Context(), w, secret)
			}
			if !cmd.Flags().Changed("seed") {
				seed = rand.Uint64()
			}
			secrets := w.Rules.Secrets()
			return d.Play(cmd.Context(), w, secrets[rand.New(rand.NewPCG(seed, seed)).IntN(len(secrets))])
		},
	}
	addSeed(cmd, &seed, "draw the secret from this seed (default a new one each time)")
	cmd.Flags().Lookup("seed").DefValue = ""
	cmd.Flags().StringVar(&typed, "secret", "", "use this `code`; with -, a friend types it unseen")
	rules.add(cmd)
	return cmd
}
