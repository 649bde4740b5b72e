package revisions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// This file shows that each version runs its own code, from the files that its build and its solver open.

// opened is what a version's build or its solvers have done with files, by their paths.
type opened struct {
	read, written map[string]bool
	lookedAt      map[string]bool // to see whether they are there
}

// watch runs something under a monitor that records a version's files, and keeps it from those that are not its
// own. Where the system has no monitor, the project becomes unwatched.
func (p *Project) watch(v *version, record *opened, task func(*process.Monitor) error) error {
	*record = opened{read: map[string]bool{}, written: map[string]bool{}, lookedAt: map[string]bool{}}
	var leak error
	var monitor *process.Monitor
	if p.unwatched == nil {
		monitor, p.unwatched = process.MonitorFiles(func(a process.Access) bool {
			if a.Looks {
				record.lookedAt[a.Path] = record.lookedAt[a.Path] || filepath.Base(a.By) != "git"
				return true
			}
			trespass := p.trespass(v, a)
			leak = cmp.Or(leak, trespass)
			switch {
			case a.Writes:
				record.written[a.Path] = true
				return trespass == nil && !liesIn(a.Path, p.libraries...)
			case filepath.Base(a.By) != "git": // which opens every file to see whether it has changed
				record.read[sourceOf(a.Path)] = true
			}
			return trespass == nil
		})
	}
	err := task(monitor)
	_, unseen := monitor.Close()
	p.unwatched = cmp.Or(p.unwatched, unseen)
	return cmp.Or(leak, err)
}

var compiledPython = lazy.Regexp(`/__pycache__/([^/.]+)\.[^/]+\.pyc$`)

// sourceOf returns the source that Python has checked a compiled file against, and any other path as it is.
func sourceOf(path string) string { return compiledPython().ReplaceAllString(path, "/$1.py") }

var errLeak = errors.New("the versions cannot be told apart")

func leakError(v *version, format string, args ...any) error {
	who := "the solver of " + v.name
	if v.solvers == nil {
		who = "the build of " + v.name
	}
	return fmt.Errorf("%w: %s %s", errLeak, who, fmt.Sprintf(format, args...))
}

// trespass returns an error if an access is to another version or to the work tree.
func (p *Project) trespass(v *version, a process.Access) error {
	verb := "reads"
	if a.Writes {
		verb = "writes"
	}
	switch {
	case liesIn(a.Path, v.home):
	case liesIn(a.Path, p.Dir):
		return leakError(v, "%s %s, which belongs to another version: a build has left its path outside its copy. "+
			"Make --build write only within the folder that it is run in", verb, a.Path)
	case !liesIn(a.Path, p.root), liesIn(a.Path, p.libraries...), liesIn(a.Path, p.temporary...):
	case !a.Writes && liesIn(a.Path, p.gitDir, p.common):
	default:
		return leakError(v, "%s %s in your work tree, and not in its own copy. Each version runs in its copy, so have "+
			"the command, its scripts and its settings name the repository's files by relative paths; "+
			"data that all versions share belongs outside the repository", verb, sourceOf(a.Path))
	}
	return nil
}

// checkLaterBuilds returns an error if a solver reads a file that a later build has changed.
func (p *Project) checkLaterBuilds(s *builtSolver) error {
	v := s.version
	for _, path := range slices.Sorted(maps.Keys(s.read)) {
		changed := process.ChangeTime(path)
		for _, b := range p.builds {
			if b.began.After(v.began) && changed.After(b.began) && changed.Before(b.ended) && !s.written[path] &&
				!liesIn(path, v.home) {
				return leakError(v, "reads %s, which the build of %s has replaced. Make --build write within the "+
					"folder that it is run in, and name the program by a relative path", path, b.name)
			}
		}
	}
	return nil
}

// opensOf returns those of some names of files that some solvers have read, or their builds if those count.
func opensOf(names []string, builds bool, solvers ...*builtSolver) []string {
	return lists.Where(names, func(name string) bool {
		return slices.ContainsFunc(solvers, func(s *builtSolver) bool {
			path := filepath.Join(s.version.dir, name)
			target, _ := filepath.EvalSymlinks(path)
			return builds && s.version.built.read[target] || s.read[target] || s.read[path]
		})
	})
}

// unusedSource returns those of some names of files that are source code, and not among the used ones.
func unusedSource(names, used []string) []string {
	return lists.Where(names, func(name string) bool { return process.IsSource(name) && !slices.Contains(used, name) })
}

// noteProducts keeps out of later copies the untracked files of the work tree that a version has made for itself.
func (p *Project) noteProducts(v *version, untracked []string) {
	for _, name := range untracked {
		if v.digests[filepath.FromSlash(name)] == "" && exists(filepath.Join(v.dir, name)) {
			p.products = append(p.products, filepath.Join(p.root, name))
		}
	}
}

// checkApart returns an error if two versions' answers, which have just been watched, may not be from their own code.
func (p *Project) checkApart(old, now *builtSolver) error {
	if p.unwatched != nil {
		return nil // a control run will tell
	}
	changed := differing(old.version, now.version)
	unreadWithBuilds := unusedSource(changed, opensOf(changed, true, old, now))
	unreadWithout := unusedSource(changed, opensOf(changed, false, old, now))
	check := func(s *builtSolver) error {
		return cmp.Or(p.checkLaterBuilds(s), s.checkInstalled(unreadWithBuilds),
			p.checkOwnCode(s, changed, unreadWithout))
	}
	return cmp.Or(check(old), check(now))
}

// checkOwnCode returns an error if a solver takes nothing from its version. If source has changed that the solver does
// not read, it must read other source, or something that was built from it. A shell script is not enough then.
func (p *Project) checkOwnCode(s *builtSolver, changed, unread []string) error {
	v := s.version
	for path := range s.read {
		name, _ := filepath.Rel(v.dir, path)
		if !liesIn(path, v.home) || liesIn(path, filepath.Join(v.home, "python")) ||
			p.Build == "" && liesIn(filepath.Join(p.root, name), p.libraries...) {
			continue
		}
		start := process.ReadHead(path)
		isShell := filepath.Ext(path) == ".sh" || shellScript().MatchString(start)
		isSource := (process.IsSource(name) || strings.HasPrefix(start, "#!")) && !isShell
		builtByHand := p.Build == "" && slices.Contains(changed, name) && !isShell
		if len(unread) == 0 || isSource || builtByHand || v.hasMade(name) {
			return nil
		}
	}
	what := "without any code from its own copy"
	if len(unread) > 0 {
		what += " that can have come from " + words.Shorten(words.List(unread), 200)
	}
	return leakError(v, "runs `%s` %s. Name a program or a script of the repository, "+
		"and say with --build how that is made within the folder that it is run in", words.Shell(s.given...), what)
}

var (
	testName      = lazy.Regexp(`(^|[/\\_.-])(?i:tests?|specs?)[/\\_.-]|Tests?\.`)
	productFolder = lazy.Regexp(`(^|[/\\])(dist|build|out)[/\\]`)
)

// staleProduct says which file of the repository a solver reads that may have been built from changed source which
// nothing has used, or returns "". That is one that is not text, lies in a folder for builds, or may be from
// TypeScript.
func (s *builtSolver) staleProduct(changed, used []string) string {
	unused := slices.DeleteFunc(unusedSource(changed, used), testName().MatchString)
	if len(unused) == 0 {
		return ""
	}
	for _, path := range slices.Sorted(maps.Keys(s.read)) {
		name, _ := filepath.Rel(s.version.dir, path)
		if s.version.hasMade(name) || slices.Contains(changed, name) {
			continue
		}
		isProduct := strings.Contains(process.ReadHead(path), "\x00") || productFolder().MatchString(name)
		for _, source := range unused {
			if isProduct || filepath.Ext(source) == ".ts" && filepath.Ext(name) == ".js" {
				return fmt.Sprintf("%s differs, and is not used; if %s is built from it, say how with --build",
					source, name)
			}
		}
	}
	return ""
}

var shellScript = lazy.Regexp(`^#!.*\b(ba|da|z)?sh\b`)

// hasMade reports whether a file is new or was written again since the copy was made.
func (v *version) hasMade(name string) bool {
	info, err := os.Stat(filepath.Join(v.dir, name))
	// The dates of new files come from a clock that lags a little.
	return v.digests[name] == "" ||
		err == nil && !info.ModTime().Equal(v.settled) && v.settled.Sub(info.ModTime()) < time.Second/10
}

// checkInstalled returns an error if a solver reads what seems to be an installed copy of a file that it leaves unused:
// one of the same name that has most of its lines, or lies in a folder of the same name.
func (s *builtSolver) checkInstalled(unused []string) error {
	v := s.version
	for _, path := range slices.Sorted(maps.Keys(s.read)) {
		for _, name := range unused {
			within, _ := filepath.Rel(v.dir, path)
			if filepath.Base(name) != filepath.Base(path) || v.digests[within] != "" {
				continue
			}
			ours := linesOf(filepath.Join(v.dir, name))
			theirs := linesOf(path)
			shared := lists.Where(ours, func(line string) bool { return slices.Contains(theirs, line) })
			if 2*len(shared) > max(len(ours), len(theirs)) ||
				filepath.Base(filepath.Dir(name)) == filepath.Base(filepath.Dir(path)) {
				return leakError(v, "reads %s, which seems to be an installed copy of its %s. Remove that, or install "+
					"it as a link, as `pip install -e .` and `npm link` do", path, name)
			}
		}
	}
	return nil
}

func linesOf(path string) []string {
	return lists.Where(lists.Map(strings.Split(process.ReadHead(path), "\n"), strings.TrimSpace),
		func(line string) bool { return line != "" })
}
