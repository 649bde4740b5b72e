// Package revisions compares a user's solver with its own earlier revisions. It only reads
// their repository: every revision, and the work tree too, is built in a copy.
package revisions

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// A Repository is a git repository, seen from a folder within it.
type Repository struct {
	root   string
	prefix string // the folder, from the root
}

// A Commit is one revision.
type Commit struct {
	Hash    string `json:"commit"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

// Short returns the start of the hash.
func (c Commit) Short() string { return c.Hash[:min(len(c.Hash), 10)] }

// Open finds the repository of the current folder.
func Open(ctx context.Context) (Repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Repository{}, errors.New("git is not on PATH: install it")
	}
	out, err := Repository{}.git(ctx, nil, "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return Repository{}, fmt.Errorf("run this within the solver's git repository: %w", err)
	}
	root, prefix, _ := strings.Cut(out, "\n")
	return Repository{filepath.FromSlash(root), filepath.FromSlash(prefix)}, nil
}

func (r Repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	// These would write into the repository, or leave files out of a copy.
	settings := strings.Fields("-c core.splitIndex=false -c core.sparseCheckout=false -c core.fsmonitor=false -c core.hooksPath=" + os.DevNull + " -c log.showSignature=false")
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = r.root, slices.Concat(os.Environ(), []string{"GIT_OPTIONAL_LOCKS=0"}, env), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// Resolve returns the commit that a revision names.
func (r Repository) Resolve(ctx context.Context, revision string) (Commit, error) {
	hash, err := r.git(ctx, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return Commit{}, fmt.Errorf("the revision %q is unknown here: %s", revision, r.advice(ctx, "check its spelling with `git log --oneline`, or fetch it"))
	}
	commits, err := r.log(ctx, "-1", hash)
	if err != nil {
		return Commit{}, err
	}
	return commits[0], nil
}

// advice returns the advice for a shallow clone, or else the given one.
func (r Repository) advice(ctx context.Context, otherwise string) string {
	if shallow, _ := r.git(ctx, nil, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "this is a shallow clone; run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab"
	}
	return otherwise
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
		return nil, fmt.Errorf("%s does not come before %s: %s", from, cmp.Or(to, "HEAD"), r.advice(ctx, "give the older commit first"))
	}
	later, err := r.log(ctx, "--first-parent", "--reverse", first.Hash+".."+last.Hash)
	return append([]Commit{first}, later...), err
}

// export writes the files of a commit into a new folder, by way of an index of its own.
func (r Repository) export(ctx context.Context, hash, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	index := dir + ".puzzlelab-index"
	defer func() { _ = os.Remove(index) }()
	env := []string{"GIT_INDEX_FILE=" + index}
	for _, args := range [][]string{{"read-tree", hash}, {"checkout-index", "--all", "--prefix=" + filepath.ToSlash(dir) + "/"}} {
		if _, err := r.git(ctx, env, args...); err != nil {
			return err
		}
	}
	listing, err := r.git(ctx, env, "ls-files", "--stage", "-z")
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, path, _ := strings.Cut(entry, "\t")
		if err != nil || !strings.HasPrefix(about, "160000 ") { // the mode of a submodule
			continue
		}
		if module, ok := r.submodule(path); ok {
			err = module.export(ctx, strings.Fields(about)[1], filepath.Join(dir, path))
		}
	}
	return err
}

func (r Repository) submodule(path string) (Repository, bool) {
	_, err := os.Stat(filepath.Join(r.root, path, ".git"))
	return Repository{root: filepath.Join(r.root, path)}, path != "" && err == nil
}

// copyWork copies the work tree, with its uncommitted changes and without what git ignores.
func (r Repository) copyWork(ctx context.Context, dir string) error {
	listing, err := r.git(ctx, nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, path := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\x00"))) {
		from, to := filepath.Join(r.root, path), filepath.Join(dir, path)
		info, err := os.Lstat(from)
		if errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(from, filepath.Dir(dir)) {
			continue // it is deleted, or the temporary folder lies within the repository
		}
		if err == nil {
			err = os.MkdirAll(filepath.Dir(to), 0o700)
		}
		if module, ok := r.submodule(path); ok && err == nil && info.IsDir() {
			err = module.copyWork(ctx, to)
		} else if err == nil {
			err = copyEntry(from, to, info.Mode())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyEntry copies a link or a regular file, and passes over anything else.
func copyEntry(from, to string, mode fs.FileMode) (err error) {
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	if mode.IsRegular() {
		_, err = wholefile.Copy(from, to, mode.Perm()|0o600, math.MaxInt64)
	}
	return err
}
