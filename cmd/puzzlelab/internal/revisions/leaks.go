package revisions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/program"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// This file shows that each version runs its own code, from the files that its build and its solver open.

// opened is what a version's build or its solvers have done with files, by their paths.
type opened struct {
	read, written map[string]bool
}

// watch runs something under a monitor that records a version's files, and keeps it from those that are not its
// own. Where the system has no monitor, the project becomes unwatched.
func (p *Project) watch(v *version, record *opened, task func(*program.Monitor) error) error {
	*record = opened{map[string]bool{}, map[string]bool{}}
	var leak error
	var monitor *program.Monitor
	if p.unwatched == nil {
		monitor, p.unwatched = program.MonitorFiles(func(a program.Access) bool {
			trespass := p.trespass(v, a)
			switch leak = cmp.Or(leak, trespass); {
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
func (p *Project) trespass(v *version, a program.Access) error {
	verb := map[bool]string{false: "reads", true: "writes"}[a.Writes]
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

// checkLaterBuilds returns an error if a version's solver reads a file that a later build has changed.
func (p *Project) checkLaterBuilds(v *version) error {
	for _, path := range slices.Sorted(maps.Keys(v.solved.read)) {
		changed := changeTime(path)
		for _, b := range p.builds {
			if b.began.After(v.began) && changed.After(b.began) && changed.Before(b.ended) && !v.solved.written[path] &&
				!liesIn(path, v.home) {
				return leakError(v, "reads %s, which the build of %s has replaced. Make --build write within the "+
					"folder that it is run in, and name the program by a relative path", path, b.name)
			}
		}
	}
	return nil
}

// opensOf returns those of some names of files that the builds or the solvers of some versions have read.
func opensOf(names []string, versions ...*version) []string {
	return lists.Where(names, func(name string) bool {
		return slices.ContainsFunc(versions, func(v *version) bool {
			path := filepath.Join(v.dir, name)
			target, _ := filepath.EvalSymlinks(path)
			return v.built.read[target] || v.solved.read[target] || v.solved.read[path]
		})
	})
}

// checkApart returns an error if two versions' answers, which have just been watched, may not be from their own code.
func (p *Project) checkApart(old, now *version, solver int) error {
	if p.unwatched != nil {
		return nil // a control run will tell
	}
	changed := lists.Where(differing(old, now), program.IsSource)
	used := opensOf(changed, old, now)
	unused := lists.Where(changed, func(name string) bool { return !slices.Contains(used, name) })
	for _, v := range []*version{old, now} {
		if err := cmp.Or(p.checkLaterBuilds(v), v.checkInstalled(unused), p.checkOwnCode(v, solver, unused)); err != nil {
			return err
		}
	}
	return nil
}

// checkOwnCode returns an error if a solver takes nothing from its version. A shell script is not enough, if there is
// source that has changed and is not used.
func (p *Project) checkOwnCode(v *version, solver int, unused []string) error {
	isScript := regexp.MustCompile(`^#!.*\b(ba|da|z)?sh\b`).MatchString
	for path := range v.solved.read {
		name, _ := filepath.Rel(v.dir, path)
		if liesIn(path, v.home) && !liesIn(path, filepath.Join(v.home, "python")) &&
			(p.Build != "" || !liesIn(filepath.Join(p.root, name), p.libraries...)) &&
			(len(unused) == 0 || filepath.Ext(path) != ".sh" && !isScript(program.StartOf(path))) {
			return nil
		}
	}
	return leakError(v, "runs `%s` without any code from its own copy. Name a program or a script of the repository, "+
		"and say with --build how it is made within the folder that it is run in", words.Shell(p.Solvers[solver].Words...))
}

// checkInstalled returns an error if a solver reads what seems to be an installed copy of a file that it leaves unused:
// one of the same name that has most of its lines.
func (v *version) checkInstalled(unused []string) error {
	for _, path := range slices.Sorted(maps.Keys(v.solved.read)) {
		for _, name := range unused {
			if within, _ := filepath.Rel(v.dir, path); filepath.Base(name) != filepath.Base(path) || v.digests[within] != "" {
				continue
			}
			ours, theirs := linesOf(filepath.Join(v.dir, name)), linesOf(path)
			if shared := lists.Where(ours, func(line string) bool { return slices.Contains(theirs, line) }); 2*len(shared) > max(len(ours), len(theirs)) {
				return leakError(v, "reads %s, which seems to be an installed copy of its %s. Remove that, or install "+
					"it as a link, as `pip install -e .` and `npm link` do", path, name)
			}
		}
	}
	return nil
}

func linesOf(path string) []string {
	return lists.Where(lists.Map(strings.Split(program.StartOf(path), "\n"), strings.TrimSpace), func(line string) bool { return line != "" })
}
