package wholefile

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// A Plan is the files that a command will read and write. It refuses, before any work,
// a file that would be written over another of them. The zero Plan is empty.
type Plan struct{ uses []use }

type use struct {
	flag, path string
	writes     bool
}

// Reads adds files that a flag names. A folder stands for all that is in it.
func (p *Plan) Reads(flag string, paths ...string) error { return p.add(flag, paths, false) }

// Changes adds files that the command may write or remove because of a flag.
func (p *Plan) Changes(flag string, paths ...string) error { return p.add(flag, paths, true) }

// Writes is Changes for a file that the flag names. It checks that the file can be written, and is no program.
func (p *Plan) Writes(flag, path string) error {
	if err := Check(path); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	if err := p.Changes(flag, path); err != nil {
		return err
	}
	if isProgram(path) {
		return fmt.Errorf("%s would write over %s, which is a program: choose another name", flag, path)
	}
	return nil
}

func (p *Plan) add(flag string, paths []string, writes bool) error {
	for _, path := range paths {
		now := use{flag, path, writes}
		for _, other := range p.uses {
			writer, harmed := now, other
			if !writes {
				writer, harmed = other, now
			}
			if err := writer.harms(harmed); err != nil {
				return err
			}
		}
		p.uses = append(p.uses, now)
	}
	return nil
}

func (u use) harms(other use) error {
	if !u.writes || u.flag == other.flag {
		return nil
	}
	if info, err := os.Stat(other.path); err == nil && info.IsDir() && Within(u.path, other.path) {
		return fmt.Errorf("%s would write into %s, which holds %s: choose another name", u.flag, other.path, other.flag)
	}
	if !Same(u.path, other.path) {
		return nil
	}
	if info, err := os.Stat(u.path); err == nil && (!info.Mode().IsRegular() || other.writes && IsStream(u.path)) {
		return nil // a terminal or a pipe loses nothing, and two writers can both append
	}
	return fmt.Errorf("%s would write over %s, which is also given as %s: choose another name",
		u.flag, other.path, other.flag)
}

var sourceName = lazy.Regexp(
	`(?i)\.(py|[cm]?js|ts|c|cc|cpp|cxx|h|hpp|go|rs|java|rb|pl|php|lua|sh|r|jl|kt|cs|swift|hs|ml|scala|m|ipynb)$|^makefile$`)

// isProgram reports whether a file is source code or an executable. No output of the lab is
// either, and a solver may need one without naming it, as a module that it imports.
func isProgram(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 || IsStream(path) {
		return false
	}
	var start [4]byte
	if f, err := os.Open(path); err == nil {
		_, _ = f.Read(start[:])
		_ = f.Close()
	}
	if string(start[:]) == `{"gu` {
		return false // a tree that the lab has exported, perhaps as .js
	}
	return sourceName().MatchString(filepath.Base(resolve(path))) || string(start[:2]) == "#!" ||
		string(start[:]) == "\x7fELF"
}
