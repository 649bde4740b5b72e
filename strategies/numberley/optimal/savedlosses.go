package optimal

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// savedLosses are one strategy's losses, as a file of the state folder holds them. The
// positions of a poor strategy are no subproblems, so they would be searched again each time.
type savedLosses struct {
	Optimum  int    `json:"optimum"`
	Losses   []Loss `json:"losses"`
	Checksum string `json:"checksum"`

	path string // "" if there is no state folder
}

// lossesFile names the file after all that the losses depend on.
func (s *Search) lossesFile(tree *numberley.Tree) *savedLosses {
	if s.options.State == "" {
		return new(savedLosses)
	}
	setup := fmt.Appendln(nil, s.game(), s.options.First, searchVersion)
	tag := sha256.Sum256(tree.AppendGames(setup, s.rules.Secrets()))
	return &savedLosses{path: filepath.Join(s.options.State, fmt.Sprintf("%x.losses", tag[:16]))}
}

func (l *savedLosses) checksum() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, filepath.Base(l.path), l.Optimum, l.Losses)))
}

// load reports whether the file is there and whole.
func (l *savedLosses) load() bool {
	data, err := os.ReadFile(l.path)
	return err == nil && json.Unmarshal(data, l) == nil && l.Checksum == l.checksum()
}

func (l *savedLosses) save() error {
	if l.path == "" {
		return nil
	}
	l.Checksum = l.checksum()
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return wholefile.Write(l.path, append(data, '\n'))
}
