package optimal

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

const (
	stateFormat = 1
	// searchVersion must rise with every fix to the pruning. Lower bounds saved by
	// another version are then ignored, and its trees serve as upper bounds only.
	searchVersion = 1
)

// A record is one finished subproblem, as a file of the state folder holds it.
type record struct {
	Format   int    `json:"format"`
	Search   int    `json:"search"`
	Game     string `json:"game"`
	History  string `json:"history"`
	Lower    int    `json:"lower"`
	Games    string `json:"games,omitempty"` // a tree that reaches Lower, from the second guess on
	Checksum string `json:"checksum"`

	path string
}

func (r record) checksum() string {
	text := fmt.Sprintf("%d\n%d\n%s\n%s\n%d\n%s", r.Format, r.Search, r.Game, r.History, r.Lower, r.Games)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}

// game names all that a saved total depends on. It is part of the file format.
func (s *Search) game() string {
	r := s.rules
	game := fmt.Sprintf("length=%d digits=%s repeats=%t leading-zero=%t guesses=%s max-guesses=%d",
		r.Length, r.Digits(), r.Repeats, r.LeadingZero, r.Guesses, s.options.MaxGuesses)
	if s.options.Objective == FewestAtWorst {
		return game + atWorstSuffix
	}
	return game
}

const atWorstSuffix = " objective=fewest-at-worst"

func (s *Search) save(cell *subproblem) error {
	r := record{Format: stateFormat, Search: searchVersion, Game: s.game(), History: cell.History.String(), Lower: cell.lower}
	if cell.tree != nil {
		r.Games = string(cell.tree.AppendGames(nil, cell.Candidates))
	}
	r.Checksum = r.checksum()
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	// Other games and versions get other names, so none overwrites another's work.
	tag := sha256.Sum256(fmt.Append(nil, r.Game, r.Format, r.Search))
	name := fmt.Sprintf("%x_%s.json", tag[:4], strings.ReplaceAll(r.History, " ", "_"))
	return wholefile.Write(filepath.Join(s.options.State, name), append(data, '\n'))
}

// load returns the usable records in the state folder, by history.
func (s *Search) load() (map[string][]record, error) {
	dir := s.options.State
	if dir == "" {
		return nil, nil
	}
	if err := wholefile.MakeDir(dir); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	records := map[string][]record{}
	foreign := map[string]bool{}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		switch r, err := readRecord(filepath.Join(dir, file.Name())); {
		case err != nil:
			s.warn("%s is not used: %v", r.path, err)
		case r.Game == s.game():
			records[r.History] = append(records[r.History], r)
		case s.options.Objective == FewestAtWorst && strings.HasSuffix(r.Game, atWorstSuffix): // most likely under another of its limits
		case !foreign[r.Game]:
			foreign[r.Game] = true
			s.warn("%s and any like it are not used: they are for other rules (%.200q)", r.path, r.Game)
		}
	}
	return records, nil
}

func readRecord(path string) (record, error) {
	r := record{path: path}
	data, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	err = json.Unmarshal(data, &r)
	switch {
	case r.Format > stateFormat:
		return r, fmt.Errorf("its format, %d, is newer than this program's, %d", r.Format, stateFormat)
	case err != nil:
		return r, fmt.Errorf("it is damaged: %w", err)
	case r.Checksum != r.checksum():
		return r, errors.New("it is damaged: its checksum does not match")
	}
	return r, nil
}

// restore gives a subproblem what was saved about it. A saved tree is replayed,
// never taken on trust.
func (s *Search) restore(ctx context.Context, cell *subproblem, saved map[string][]record) {
	for _, r := range saved[cell.History.String()] {
		var tree *numberley.Tree
		if r.Games != "" {
			var err error
			if tree, err = s.savedTree(ctx, cell, r); err != nil {
				s.warn("%s is not used: it is damaged: %v", r.path, err)
				continue
			}
			cell.upper = min(cell.upper, r.Lower)
		}
		if r.Search != searchVersion {
			s.warn("%s is from version %d of the search, not %d: it serves as an upper bound at most", r.path, r.Search, searchVersion)
		} else if cell.tree == nil {
			cell.lower, cell.tree = max(cell.lower, r.Lower), tree
		}
	}
}

func (s *Search) savedTree(ctx context.Context, cell *subproblem, r record) (*numberley.Tree, error) {
	below, err := numberley.ParseGames(r.Games)
	if err != nil {
		return nil, err
	}
	whole := &numberley.Tree{Play: cell.History[0].Guess, Branches: []numberley.Branch{{Reply: cell.LastReply(), Tree: below}}}
	tree, total, err := s.playOut(ctx, whole, cell.Position)
	if err == nil && total != r.Lower {
		err = fmt.Errorf("its games take %d guesses, not %d", total, r.Lower)
	}
	return tree, err
}

func (s *Search) warn(format string, args ...any) {
	if s.options.Warn != nil {
		s.options.Warn(fmt.Sprintf(format, args...))
	}
}
