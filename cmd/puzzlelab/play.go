package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/spf13/cobra"
	"golang.org/x/term"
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
			d := l.newDialogue()
			if cmd.Flags().Changed("secret") {
				if err := refuse(cmd, "with --secret", "seed"); err != nil {
					return err
				}
				secret, err := d.friendsSecret(cmd.Context(), typed, w.Rules)
				if err != nil {
					return err
				}
				return d.play(cmd.Context(), w, secret)
			}
			if !cmd.Flags().Changed("seed") {
				seed = rand.Uint64()
			}
			secrets := w.Rules.Secrets()
			return d.play(cmd.Context(), w, secrets[rand.New(rand.NewPCG(seed, seed)).IntN(len(secrets))])
		},
	}
	cmd.Flags().Uint64Var(&seed, "seed", 0, "draw the secret from this seed (default a new one each time)")
	cmd.Flags().StringVar(&typed, "secret", "", "use this `code`; with -, a friend types it unseen")
	rules.add(cmd)
	return cmd
}

func (d *dialogue) friendsSecret(ctx context.Context, text string, rules numberley.Rules) (numberley.Code, error) {
	if text != "-" {
		return parseSecret(text, rules)
	}
	d.printf("Secret (it will not show): ")
	read := d.readLine
	if f, ok := d.stdin.(*os.File); ok && isTerminal(f) {
		if state, err := term.GetState(int(f.Fd())); err == nil {
			defer func() { _ = term.Restore(int(f.Fd()), state) }() // after Ctrl-C too
		}
		read = func() (string, error) {
			line, err := term.ReadPassword(int(f.Fd()))
			return string(line), err
		}
	}
	text, err := await(ctx, read)
	if d.printf("\n"); err != nil {
		return 0, fmt.Errorf("no secret was typed: %w", err)
	}
	return parseSecret(text, rules)
}

func (d *dialogue) play(ctx context.Context, w bench.Numberley, secret numberley.Code) error {
	d.tell("I have a secret: " + describeGame(w.Rules) + ".")
	example := numberley.Reply{Common: 2, Placed: 1}
	help := fmt.Sprintf("Type a guess, hint or quit. The reply %s means %s.", w.Notation.Format(example), w.Notation.Words(example))
	d.tell(help)
	var played game
	for p := w.Rules.Start(); !isWon(p); {
		line, err := d.ask(ctx, fmt.Sprintf("Guess %d>", len(p.History)+1))
		switch {
		case errors.Is(err, errQuit):
			d.tell(fmt.Sprintf("The secret was %s.", secret))
			return d.review(ctx, w, secret, played)
		case err != nil:
			return err
		case line == "help", line == "?":
			d.tell(help)
		case line == "hint":
			guess, by, err := d.advise(ctx, w, p)
			if err != nil {
				return err
			}
			d.tell(fmt.Sprintf("%s left. Try %s (chosen by %s).", words.Count(len(p.Candidates), "candidate"), guess, by))
		default:
			guess, err := parseGuess(strings.ReplaceAll(line, ",", " "), w.Rules, p.History)
			if err == nil && len(p.History) == 0 && w.First != 0 && guess != w.First {
				err = fmt.Errorf("--first makes the opening %s", w.First)
			}
			if err != nil {
				d.tell(fmt.Sprintf("That costs no turn: %v.", err))
				continue
			}
			reply := numberley.Score(secret, guess)
			p = p.After(guess, reply)
			played.add(numberley.Turn{Guess: guess, Reply: reply}, len(p.Candidates))
			d.tell(echo(w.Notation, guess, reply))
		}
	}
	d.tell(fmt.Sprintf("You found %s in %s.", secret, words.Count(len(played.turns), "guess")))
	return d.review(ctx, w, secret, played)
}

// echo repeats a turn in words.
func echo(n numberley.Notation, guess numberley.Code, reply numberley.Reply) string {
	return fmt.Sprintf("%s gets %s: %s.", guess, n.Format(reply), n.Words(reply))
}

// review shows a person's game beside the best guesser's.
func (d *dialogue) review(ctx context.Context, w bench.Numberley, secret numberley.Code, played game) error {
	if len(played.turns) == 0 {
		return nil
	}
	var best game
	s := d.guesser(quickGuesser(w, nil, int(w.Rules.Count())))
	if err := w.Play(ctx, s, secret, bench.Options{}, best.add); err != nil {
		return err
	}
	yours, its := played.sheet(w), best.sheet(w)
	yours.Title = "How your guesses narrowed the field:"
	its.Title = fmt.Sprintf("The guesser %s would have taken %s:", s.Name, words.Count(len(best.turns), "guess"))
	d.printf("\n")
	return sheet.WriteText(d.stdout, yours, its)
}
