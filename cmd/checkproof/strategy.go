package main

import (
	"fmt"
	"slices"
)

// checkStrategy plays every secret, and so shows that the claimed total can be reached.
func checkStrategy(c *certificate) error {
	total := 0
	for _, secret := range c.secrets {
		guesses, err := c.play(secret)
		if err != nil {
			return err
		}
		total += guesses
	}
	if total != c.total {
		return fmt.Errorf("the strategy takes %d guesses, and not %d", total, c.total)
	}
	return nil
}

// play returns how many guesses the strategy takes to find a secret. It ends, since each turn needs a line of its own.
func (c *certificate) play(secret code) (guesses int, _ error) {
	history := ""
	for {
		guess, ok := c.allowedPlay(history)
		if !ok {
			return 0, fmt.Errorf("the strategy has no allowed guess after %q, or not the claimed opening", history)
		}
		guesses++
		if guess == secret {
			return guesses, nil
		}
		history += c.plays[history] + spellReply(c.digits[secret], c.digits[guess])
	}
}

// allowedPlay returns the strategy's guess after a history, if it has one that the claim allows.
func (c *certificate) allowedPlay(history string) (_ code, ok bool) {
	text := c.plays[history]
	guess, isCode := c.codeOf[string(parseDigits(text))]
	switch {
	case !isCode:
		return 0, false
	case history == "" && c.opening != "any" && text != c.opening:
		return 0, false
	case c.policy == "consistent" && !slices.Contains(c.secretsAfter(history), guess):
		return 0, false
	}
	return guess, true
}
