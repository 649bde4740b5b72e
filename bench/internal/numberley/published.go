package numberley

import (
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/trees"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A published is a tree as a file has it.
type published struct {
	path     string
	root     *trees.Node
	tallies  map[string]tally // by spelling
	readings []replyMeaning
	codes    []numberley.Code // that it spells out
}

// parseTree reads a tree in one of the published forms, and fits it to the workload.
func parseTree(path, text string, form *trees.Form, w Workload, note func(string)) (*gamesFile, error) {
	p, err := readPublished(path, text, form)
	if at, ok := errors.AsType[*trees.Error](err); ok {
		return nil, fmt.Errorf("%s:%d: read as %s, %s", path, at.Line, form.Name, at.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: read as %s, %w", path, form.Name, err)
	}
	best := p.bestFit(w)
	if best.fault != nil {
		for _, other := range otherRules(w, p.codes) {
			if f := p.bestFit(other); f.fault == nil && f.unreached == 0 {
				return nil, fmt.Errorf("%s is a strategy for other rules: use %s", path, other.RuleFlags())
			}
		}
	}
	if len(p.tallies) > 0 {
		note(fmt.Sprintf("%s: read as %s, with the replies as %v", path, form.Name, best.reading))
	}
	if best.fault == nil && best.unreached > 0 {
		note(fmt.Sprintf("%s: it has %s that no game reaches", path, words.Count(best.unreached, "node")))
	}
	return &best.gamesFile, nil
}

func readPublished(path, text string, form *trees.Form) (p *published, err error) {
	p = &published{path: path, tallies: map[string]tally{}}
	p.root, err = form.Read(text)
	if err != nil {
		return nil, err
	}
	trees.Each(p.root, func(n *trees.Node) {
		if code, err := numberley.ParseCode(n.Guess); err == nil {
			p.codes = append(p.codes, code)
		}
		for _, b := range n.Branches {
			if err != nil || b.Known || p.tallies[b.Reply] != nil {
				continue
			}
			p.tallies[b.Reply], err = tallyOf(b.Reply)
			if err != nil {
				err = &trees.Error{Line: n.Line, Message: err.Error()}
			}
		}
	})
	if _, codeErr := numberley.ParseCode(p.root.Guess); err == nil && codeErr != nil && p.root.Guess != "" {
		err = &trees.Error{Line: p.root.Line, Message: "its first guess is no code: " + codeErr.Error()}
	}
	if err == nil {
		p.readings, err = readingsOf(p.tallies)
	}
	return p, err
}

// bestFit returns the tree under the reading of its replies that fits it or, if none
// does, under the one that finds most secrets.
func (p *published) bestFit(w Workload) (best *fit) {
	start := w.Rules.Start()
	for _, r := range p.readings {
		f := &fit{w: w, path: p.path, reading: r, replies: map[string]numberley.Reply{}}
		for spelt, t := range p.tallies {
			f.replies[spelt] = r.reply(t, w.Rules)
		}
		f.follow(p.root, 1, start, &f.tree)
		if best == nil || f.found > best.found || f.fault == nil {
			best = f
		}
		if best.fault == nil || best.found > len(start.Candidates)*3/4 {
			break
		}
	}
	return best
}

// otherRules returns the games with other secrets that a strategy with some codes may be
// for. The largest comes first, since a strategy for it wins the smaller ones too.
func otherRules(w Workload, codes []numberley.Code) (others []Workload) {
	if len(codes) == 0 {
		return nil
	}
	r := NarrowestRules(codes...)
	for _, r.Repeats = range []bool{true, false} {
		for _, r.LeadingZero = range []bool{true, false} {
			for _, r.Guesses = range []numberley.Policy{numberley.Legal, numberley.Any} {
				sameSecrets := w.Rules
				sameSecrets.Guesses = r.Guesses
				// A strategy cannot have many more secrets than codes: Knuth's notation leaves out most.
				if r.Playable() == nil && !r.SameGame(sameSecrets) && r.Count() <= 100*int64(len(codes)) {
					others = append(others, Workload{Rules: r, MaxTurns: w.MaxTurns})
				}
			}
		}
	}
	return others
}
