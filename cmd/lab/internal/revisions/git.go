// Package revisions compares a user's solver with its own earlier revisions. It only reads
// their repository: every revision, and the work tree too, is built in a copy.
package revisions

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Repository is a git repository, seen from a folder within it.
type Repository struct {
	root   string // of its work tree
	prefix string // the folder, from the root
	gitDir string
	common string // the folder of the objects and the modules, which all work trees share
}

// A Commit is one revision.
type Commit struct {
	Hash    string `json:"commit"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

// Short returns the start of the hash.
func (c Commit) Short() string { return c.Hash[:min(len(c.Hash), 10)] }

// Open finds the repository of the current folder. It then takes git's variables, which a hook is given, out
// of the lab's environment: they would lead git astray in a submodule, and a build from its copy to the repository.
func Open(ctx context.Context) (Repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Repository{}, errors.New("git is not on PATH: install it")
	}
	asTold, err := open(ctx, "")
	hasWorkTree := os.Getenv("GIT_WORK_TREE") != "" // with GIT_DIR alone, git takes any folder for the root
	names, _ := Repository{}.git(ctx, nil, "rev-parse", "--local-env-vars")
	for name := range strings.FieldsSeq(names) {
		if !strings.HasPrefix(name, "GIT_CONFIG") {
			_ = os.Unsetenv(name)
		}
	}
	if found, findErr := open(ctx, ""); findErr == nil && (err != nil || !hasWorkTree) {
		return found, nil
	}
	if err != nil {
		return Repository{}, fmt.Errorf("run this within the solver's git repository: %w", err)
	}
	return asTold, nil
}

func open(ctx context.Context, dir string) (Repository, error) {
	out, err := Repository{root: dir}.git(ctx, nil,
		"rev-parse", "--show-toplevel", "--show-prefix", "--absolute-git-dir", "--git-common-dir")
	if err != nil {
		return Repository{}, err
	}
	lines := append(strings.Split(filepath.FromSlash(out), "\n"), "", "", "")
	if !filepath.IsAbs(lines[3]) {
		lines[3] = filepath.Join(lines[0], lines[1], lines[3])
	}
	return Repository{lines[0], lines[1], lines[2], lines[3]}, nil
}

func (r Repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	// These would write into the repository, or leave files out of a copy.
	settings := strings.Fields(
		"-c core.splitIndex=false -c core.sparseCheckout=false -c core.fsmonitor=false -c core.hooksPath=" +
			os.DevNull + " -c log.showSignature=false")
	if r.gitDir != "" {
		settings = append(settings, "--git-dir", r.gitDir, "--work-tree", r.root)
	}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	var stderr bytes.Buffer
	cmd.Dir = r.root
	cmd.Env = slices.Concat(os.Environ(), []string{"GIT_OPTIONAL_LOCKS=0"}, env)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// Resolve returns the commit that a revision names.
func (r Repository) Resolve(ctx context.Context, revision string) (Commit, error) {
	hash, err := r.git(ctx, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil && strings.Contains(revision, "..") {
		return Commit{}, fmt.Errorf("%q is a range, and one revision is needed here", revision)
	}
	if err != nil {
		return Commit{}, fmt.Errorf("the revision %q is unknown here: %s",
			revision, r.advice(ctx, "check its spelling with `git log --oneline`, or fetch it"))
	}
	commits, err := r.log(ctx, "-1", hash)
	if err != nil {
		return Commit{}, err
	}
	return commits[0], nil
}

// advice returns the advice for a shallow clone, or else the given one.
func (r Repository) advice(ctx context.Context, otherwise string) string {
	if r.isShallow(ctx) {
		return "this is a shallow clone; run `git fetch --unshallow`, or set `fetch-depth: " +
			"0` on GitHub or `GIT_DEPTH: 0` on GitLab"
	}
	return otherwise
}

func (r Repository) isShallow(ctx context.Context) bool {
	answer, _ := r.git(ctx, nil, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}

func (r Repository) log(ctx context.Context, args ...string) (commits []Commit, err error) {
	out, err := r.git(ctx, nil, slices.Concat([]string{"log", "--format=%H %cI %s"}, args, []string{"--"})...)
	for line := range strings.Lines(out) {
		fields := append(strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3), "", "")
		commits = append(commits, Commit{fields[0], fields[1], fields[2]})
	}
	return commits, err
}

// Line returns the first-parent line of "A..B", oldest first and with A itself.
func (r Repository) Line(ctx context.Context, span string) ([]Commit, error) {
	from, to, found := strings.Cut(span, "..")
	if !found || from == "" || strings.HasPrefix(to, ".") {
		return nil, fmt.Errorf("%q is no range of commits: write it as in v1.0..HEAD or HEAD~20..HEAD", span)
	}
	first, err := r.Resolve(ctx, from)
	if err != nil {
		return nil, err
	}
	last, err := r.Resolve(ctx, cmp.Or(to, "HEAD"))
	if err != nil {
		return nil, err
	}
	if _, err := r.git(ctx, nil, "merge-base", "--is-ancestor", first.Hash, last.Hash); err != nil || first == last {
		return nil, fmt.Errorf("%s does not come before %s: %s",
			from, cmp.Or(to, "HEAD"), r.advice(ctx, "give the older commit first"))
	}
	later, err := r.log(ctx, "--first-parent", "--reverse", first.Hash+".."+last.Hash)
	return append([]Commit{first}, later...), err
}

// list returns the paths that a command of git's prints with -z.
func (r Repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, nil, append(args, "-z")...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}
