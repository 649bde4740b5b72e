package optimal

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

const (
	stateFormat = 1
	// searchVersion must rise with every fix to the pruning. Lower bounds saved by
	// another version are then ignored, and its trees serve as upper bounds only.
	searchVersion = 1

	solvedSuffix = ".json"
	foundSuffix  = ".found" // for a tree that reaches Lower, which is then no bound
)

// A record is a file of the state folder: a finished subproblem, the best tree that a
// budget found for one, or a part of the journal.
type record struct {
	Format   int    `json:"format"`
	Search   int    `json:"search"`
	Game     string `json:"game"`
	History  string `json:"history"`
	Lower    int    `json:"lower"`
	Games    string `json:"games,omitempty"`  // a tree that reaches Lower, from the second guess on
	Bounds   string `json:"bounds,omitempty"` // only in the journal
	Checksum string `json:"checksum"`

	path string
}

func (r record) checksum() string {
	text := fmt.Sprintf("%d\n%d\n%s\n%s\n%d\n%s%s", r.Format, r.Search, r.Game, r.History, r.Lower, r.Games, r.Bounds)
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

func isStateFile(name string) bool {
	return slices.Contains([]string{solvedSuffix, foundSuffix, journalSuffix}, filepath.Ext(name))
}

// StateFiles returns the files that a search would resume from in a folder.
func StateFiles(folder string) []string {
	files, _ := os.ReadDir(folder)
	var paths []string
	for _, file := range files {
		if isStateFile(file.Name()) && strings.Contains(file.Name(), "_") {
			paths = append(paths, filepath.Join(folder, file.Name()))
		}
	}
	return paths
}

// Saved returns how many subproblems the last call of a method found in Options.State, and how
// many it saved there.
func (s *Search) Saved() (before, added int) { return s.restored, int(s.saved.Load()) }

func (s *Search) newRecord() record {
	return record{Format: stateFormat, Search: searchVersion, Game: s.game()}
}

var errNotSaved = errors.New("its progress cannot be saved")

// save writes a total for a subproblem, and the tree that reaches it if there is one.
func (s *Search) save(cell *subproblem, total int, tree *numberley.Tree, suffix string) error {
	if s.options.State == "" || len(cell.History) > 1 { // deeper ones are in the journal
		return nil
	}
	r := s.newRecord()
	r.History, r.Lower = cell.History.String(), total
	if tree != nil {
		r.Games = string(tree.AppendGames(nil, cell.Candidates))
	}
	r.path = s.pathFor(strings.ReplaceAll(r.History, " ", "_") + suffix)
	if err := r.write(); err != nil {
		return fmt.Errorf("%w: %w", errNotSaved, err)
	}
	s.saved.Add(1)
	return nil
}

// pathFor puts a tag before a name, so that no game or version overwrites another's work.
func (s *Search) pathFor(name string) string {
	tag := sha256.Sum256(fmt.Append(nil, s.game(), stateFormat, searchVersion))
	return filepath.Join(s.options.State, fmt.Sprintf("%x_%s", tag[:4], name))
}

func (r record) write() error {
	r.Checksum = r.checksum()
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return wholefile.Write(r.path, append(data, '\n'))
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
	s.restored = 0
	s.saved.Store(0)
	records := map[string][]record{}
	foreign := map[string]bool{}
	for _, file := range files {
		if !isStateFile(file.Name()) {
			continue
		}
		r, err := readRecord(filepath.Join(dir, file.Name()))
		switch {
		case err != nil:
			s.warn("%s is not used: %v", r.path, err)
		case r.Game == s.game() && strings.HasSuffix(r.path, journalSuffix):
			if err := s.journal.restore(r); err != nil {
				s.warn("%s is not used: %v", r.path, err)
			}
		case r.Game == s.game():
			s.restored++
			records[r.History] = append(records[r.History], r)
		case s.options.Objective == FewestAtWorst && strings.HasSuffix(r.Game, atWorstSuffix):
			// It is most likely under another of its limits.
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
			tree, err = s.savedTree(ctx, cell, r)
			if err != nil {
				s.warn("%s is not used: it is damaged: %v", r.path, err)
				continue
			}
			cell.offer(tree, r.Lower)
		}
		if strings.HasSuffix(r.path, foundSuffix) {
			continue
		}
		if r.Search != searchVersion {
			s.warn("%s is from version %d of the search, not %d: it serves as an upper bound at most",
				r.path, r.Search, searchVersion)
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
	whole := &numberley.Tree{
		Play:     cell.History[0].Guess,
		Branches: []numberley.Branch{{Reply: cell.LastReply(), Tree: below}},
	}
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
