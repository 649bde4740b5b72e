package numberley

import (
	"context"
	"fmt"
	"slices"
)

// A Tree is a strategy written out: a guess, and what to do after each reply
// that does not win. A Tree is itself a Guesser.
type Tree struct {
	Play     Code
	Branches []Branch // in order of reply
}

// A Branch is the part of a Tree that follows one reply.
type Branch struct {
	Reply Reply
	Tree  *Tree
}

// After returns the subtree for a reply, or nil if there is none.
func (t *Tree) After(reply Reply) *Tree {
	for _, b := range t.Branches {
		if b.Reply == reply {
			return b.Tree
		}
	}
	return nil
}

// Follow returns the subtree that a history leads to, or nil if it leaves the tree.
func (t *Tree) Follow(history History) *Tree {
	for _, turn := range history {
		if t == nil || t.Play != turn.Guess {
			return nil
		}
		t = t.After(turn.Reply)
	}
	return t
}

// Guess looks the position's history up in the tree.
func (t *Tree) Guess(_ context.Context, p Position) (Code, error) {
	at := t.Follow(p.History)
	if at == nil {
		return 0, fmt.Errorf("the tree has no guess after %s", p.History)
	}
	return at.Play, nil
}

// Game returns the guesses that the tree makes against a secret, ending with the
// secret, or nil if the tree runs out first.
func (t *Tree) Game(secret Code) []Code { return t.AppendGame(nil, secret) }

// AppendGame is Game with the memory of a slice to reuse.
func (t *Tree) AppendGame(game []Code, secret Code) []Code {
	for ; t != nil; t = t.After(Score(secret, t.Play)) {
		game = append(game, t.Play)
		if t.Play == secret {
			return game
		}
	}
	return nil
}

// Add records a game, whose last guess is its secret, in a tree that may start
// empty. If the tree already guesses otherwise after the same history, Add
// changes nothing and returns the index of that guess and false.
func (t *Tree) Add(game []Code) (conflict int, ok bool) {
	for i, guess := range game {
		if t.Play != 0 && t.Play != guess {
			return i, false
		}
		t.Play = guess
		if i == len(game)-1 {
			break
		}
		reply := Score(game[len(game)-1], guess)
		at, found := slices.BinarySearchFunc(t.Branches, reply, func(b Branch, r Reply) int {
			return b.Reply.Compare(r)
		})
		if !found {
			t.Branches = slices.Insert(t.Branches, at, Branch{reply, new(Tree)})
		}
		t = t.Branches[at].Tree
	}
	return 0, true
}
