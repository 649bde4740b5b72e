// Package outside describes the strategies that a command line brings in: programs, files and
// formulas. It only reads and names them.
package outside

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Flag says what sort of thing a source is, by the flag that brings it in.
type Flag string

// The flags.
const (
	Bot      = "bot"
	Player   = "player"
	Function = "function"
	Games    = "games"
	Score    = "score"
)

// A Source is a program, a file or a formula that answers for a strategy.
type Source struct {
	Flag   Flag
	Name   string
	Words  []string // the command; the file; the formula; or a file and a function's name
	Broken error    // if not nil, why the program could not be built
	Settings

	// Found is set once a player's dialogue has been found, for all later evaluations.
	Found *Dialogue
	// Earlier, if it is set, is the dialogue that was found for an earlier version. See ReadAs.
	Earlier *Dialogue
	// Unbranched is set once a player is known not to suit branching.
	Unbranched bool
	// Workloads is the number that a run has for it. From one to the next it may have a process or a build Kept.
	Workloads int
	Kept      io.Closer

	named bool // by the user
}

// Settings say how outside strategies are run. Each may be left out.
type Settings struct {
	process.Options
	Timeout  time.Duration // for a bot's answer, or a player's game
	Measured bool          // peak memory and all CPU time are wanted, which slows a player down a little
	Fresh    bool          // a player is started for every game, and never copied
	Piped    bool          // a player of one turn writes to a pipe, and so buffers its output as it would for a file
	Endings  bool          // far more games than the fresh ones are followed until the player ends
	Terse    bool          // the dialogue that is found needs no note

	// IsSubmission says that the flags which replay it are for its author, who needs no sandbox, and is not
	// to see the teacher's variables.
	IsSubmission bool

	Dialogue Dialogue             // what the user has said of the players'
	Log      io.Writer            // gets every line of the exchange
	Waiting  func(message string) // is told when an answer is slow to come
	Note     func(message string) // is told what was passed over in a file, and what was found out
}

// IsPlayer reports whether there is a source, and it is a player.
func (s *Source) IsPlayer() bool { return s != nil && s.Flag == Player }

// IsFunction reports whether there is a source, and it is a function.
func (s *Source) IsFunction() bool { return s != nil && s.Flag == Function }

// Release ends or removes what is kept, if anything is.
func (s *Source) Release() {
	if s.Kept != nil {
		_ = s.Kept.Close() // nothing depends on it
		s.Kept = nil
	}
}

// ReadAs has the program talked to and read as an earlier version of it was, except where the user has said otherwise.
// If the lab found all that out anew, it would adapt to a change such as a tower that ends on another peg.
func (s *Source) ReadAs(earlier Dialogue) {
	d := &s.Dialogue
	d.Intro, d.Reply = cmp.Or(d.Intro, earlier.Intro), cmp.Or(d.Reply, earlier.Reply)
	d.GuessPattern, d.Symbols = cmp.Or(d.GuessPattern, earlier.GuessPattern), cmp.Or(d.Symbols, earlier.Symbols)
	d.PegNames, s.Earlier = cmp.Or(d.PegNames, earlier.PegNames), &earlier
}

// IsTemplate reports whether a word of the command may have placeholders such as {disks}. A file's name never has.
func (s Source) IsTemplate(word string) bool {
	if !strings.Contains(word, "{") {
		return false
	}
	if !filepath.IsAbs(word) {
		word = filepath.Join(s.Dir, word)
	}
	_, err := os.Stat(word)
	return err != nil
}

// CommandHas reports whether the command has a placeholder, or the start of one.
func (s Source) CommandHas(placeholder string) bool {
	return slices.ContainsFunc(s.Words, func(word string) bool {
		return strings.Contains(word, placeholder) && s.IsTemplate(word)
	})
}

// Inputs returns the files and folders that the source's words name.
func (s Source) Inputs() []string {
	candidates := slices.Clone(s.Words)
	for _, word := range s.Words {
		if _, value, found := strings.Cut(word, "="); found {
			candidates = append(candidates, value) // as in --table=moves.txt
		}
	}
	return slices.DeleteFunc(candidates, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || path == "/" || !info.Mode().IsRegular() && !info.IsDir()
	})
}

// Files returns the files that the source is seen to read: those that its words name, and
// the program that the search path gives.
func (s Source) Files() []string {
	files := FilesIn(s.Words...)
	if path, err := exec.LookPath(s.Words[0]); err == nil {
		files = append(files, path)
	}
	return files
}

// FilesIn returns the files that the words of a command name, even within a line for a shell.
func FilesIn(command ...string) []string {
	separates := func(r rune) bool { return strings.ContainsRune(" \t\n'\"=<>|&;()", r) }
	candidates := append(Source{Words: command}.Inputs(), strings.FieldsFunc(strings.Join(command, " "), separates)...)
	return slices.DeleteFunc(candidates, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

// Names returns the names of some strategies.
func Names(strategies []Source) []string {
	return lists.Map(strategies, func(s Source) string { return s.Name })
}

// Flags returns the command-line flags that bring the program in again.
func (s Source) Flags() []string {
	// A submission is named after a student, in characters that a flag may not take.
	name, value := notInNames().ReplaceAllString(s.Name, "_"), words.Shell(s.Words...)
	switch s.Flag {
	case Function:
		value = strings.Join(s.Words, ":")
	case Score:
		return []string{"--score", name + "=" + s.Words[0]}
	}
	flags := []string{"--" + string(s.Flag), name + "=" + value}
	if s.Timeout > 0 {
		flags = append(flags, "--bot-timeout", s.Timeout.String())
	}
	if s.Memory > 0 {
		flags = append(flags, "--bot-memory", fmt.Sprint(s.Memory))
	}
	if s.IsSubmission {
		return flags
	}
	return append(flags, s.EnvironmentFlags()...)
}

// EnvironmentFlags returns the flags that give a program its variables and its sandbox again.
func (s Settings) EnvironmentFlags() (flags []string) {
	for _, variable := range s.Variables {
		flags = append(flags, "--env", variable)
	}
	if s.Sandbox != nil {
		flags = append(flags, "--sandbox")
	}
	if s.Sandbox != nil && s.Sandbox.Copied != "" {
		flags = append(flags, "--sandbox-files", s.Sandbox.Copied)
	}
	return flags
}
