package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// An assistant follows a game that a person is playing elsewhere.
type assistant struct {
	*dialogue
	w        bench.Numberley
	history  numberley.History
	position numberley.Position
	guess    numberley.Code // that awaits its reply; 0 while no number fits
}

func (a *assistant) converse(ctx context.Context) error {
	a.tell("The game: " + describeGame(a.w.Rules) + ".")
	a.help()
	for changed := true; ; {
		if changed {
			if over, err := a.takeStock(ctx); over || err != nil {
				return err
			}
		}
		prompt := fmt.Sprintf("Reply to %s>", a.guess)
		if a.guess == 0 {
			prompt = "fix N REPLY, or undo>"
		}
		line, err := a.ask(ctx, prompt)
		if errors.Is(err, errQuit) {
			return nil
		}
		if err != nil {
			return err
		}
		if changed, err = a.obey(line); err != nil {
			a.tell(fmt.Sprintf("Not taken: %v.", err))
		}
	}
}

func (a *assistant) help() {
	example := a.w.Notation.Format(numberley.Reply{Common: min(3, a.w.Rules.Length), Placed: min(1, a.w.Rules.Length)})
	a.tell("Type the reply, such as " + example + "; or a guess of your own, with or without its reply.")
	a.tell("Also: undo, list, fix N REPLY, help, quit.")
}

// takeStock says what follows from the history, and reports whether the game is over.
func (a *assistant) takeStock(ctx context.Context) (over bool, err error) {
	a.position, a.guess = positionAfter(a.w.Rules, a.history), 0
	var by string
	switch {
	case len(a.position.Candidates) == 0:
		a.tellAll(append([]string{noNumberFits}, diagnose(a.w, a.history)...))
		return false, nil
	case !isWon(a.position):
		if a.guess, by, err = a.advise(ctx, a.w, a.position); err != nil {
			return true, err
		}
	}
	a.tell(suggestion(a.position, a.guess, by))
	return isWon(a.position), nil
}

// obey carries out a line, and reports whether it changed the history.
func (a *assistant) obey(line string) (changed bool, err error) {
	command, rest, _ := strings.Cut(line, " ")
	switch {
	case line == "help", line == "?":
		a.help()
	case line == "list", line == "left":
		a.tell(fmt.Sprintf("%d left: %s", len(a.position.Candidates), listCodes(a.position.Candidates, 6000)))
	case line == "undo" && len(a.history) == 0:
		return false, errors.New("there is nothing to undo")
	case line == "undo":
		a.history = a.history[:len(a.history)-1]
		return true, nil
	case command == "fix":
		err := a.fix(rest)
		return err == nil, err
	case a.guess == 0:
		return false, errors.New("no number fits yet: first mend a reply with fix N REPLY, or undo")
	default:
		return a.takeTurn(line)
	}
	return false, nil
}

func (a *assistant) fix(text string) error {
	number, typed, _ := strings.Cut(strings.TrimSpace(text), " ")
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(a.history) {
		return fmt.Errorf("fix takes a turn's number and its right reply, as in `fix 1 %s`; turns so far: %d", a.w.Notation.Format(numberley.Reply{Common: 1}), len(a.history))
	}
	reply, err := parseReply(typed, a.w)
	if err == nil {
		if a.history[n-1].Reply = reply; reply == a.w.Rules.Win() {
			a.history = a.history[:n]
		}
		a.tell(echo(a.w.Notation, a.history[n-1].Guess, reply))
	}
	return err
}

// takeTurn takes a reply, another guess, or both.
func (a *assistant) takeTurn(line string) (changed bool, err error) {
	turn := numberley.Turn{Guess: a.guess}
	first, _ := takeCode(strings.Fields(strings.ReplaceAll(line, ":", " : ")), a.w.Rules.Length)
	_, notReply := numberley.CommonPlaced.Parse(line)
	if _, notCode := numberley.ParseCode(first); notReply != nil && notCode == nil && len(first) >= min(a.w.Rules.Length, 3) {
		turn, err = parseTurn(line, a.w, a.history)
	} else {
		turn.Reply, err = parseReply(line, a.w)
	}
	if err != nil {
		return false, err
	}
	if a.guess = turn.Guess; turn.Reply == noReply() {
		return false, nil
	}
	a.history = append(a.history, turn)
	a.tell(echo(a.w.Notation, turn.Guess, turn.Reply))
	return true, nil
}
