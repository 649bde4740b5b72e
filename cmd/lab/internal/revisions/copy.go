package revisions

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// This file makes the copy of a commit or of the work tree.

// borrow makes a new folder a repository that is at a commit, and has this one's objects and references
// without copying them. So a build can ask git there.
func (r Repository) borrow(ctx context.Context, hash, dir string) (Repository, error) {
	borrower := Repository{root: dir, gitDir: filepath.Join(dir, ".git")}
	references, err := r.git(ctx, nil, "for-each-ref", "--format=%(objectname) %(refname)")
	files := map[string]string{
		"HEAD": hash, "packed-refs": references, "objects/info/alternates": filepath.Join(r.common, "objects"),
	}
	if shallow, err := os.ReadFile(filepath.Join(r.common, "shallow")); err == nil {
		files["shallow"] = strings.TrimSpace(string(shallow))
	}
	if len(hash) == 2*sha256.Size {
		files["config"] = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256"
	}
	for _, folder := range []string{"refs", "objects/info"} {
		err = cmp.Or(err, os.MkdirAll(filepath.Join(borrower.gitDir, folder), 0o700))
	}
	for name, text := range files {
		if text != "" {
			err = cmp.Or(err, os.WriteFile(filepath.Join(borrower.gitDir, name), []byte(text+"\n"), 0o600))
		}
	}
	if err == nil {
		_, err = r.git(ctx, borrower.index(), "read-tree", hash)
	}
	return borrower, err
}

func (r Repository) index() []string {
	return []string{"GIT_INDEX_FILE=" + filepath.Join(r.gitDir, "index")}
}

// export writes the files of a commit into a new folder.
func (r Repository) export(ctx context.Context, hash, dir string) error {
	borrower, err := r.borrow(ctx, hash, dir)
	if err != nil {
		return err
	}
	// Within the copy only the commit's own attributes choose filters. But a filter may need the work tree.
	within := Repository{root: dir, gitDir: r.gitDir}
	_, err = within.git(ctx, borrower.index(), "checkout-index", "--all")
	if err != nil {
		_, err = r.git(ctx, borrower.index(), "checkout-index", "--all", "--force",
			"--prefix="+filepath.ToSlash(dir)+"/")
	}
	entries, listErr := borrower.list(ctx, "ls-files", "--stage")
	for _, entry := range entries {
		about, path, _ := strings.Cut(entry, "\t")
		if err != nil || !strings.HasPrefix(about, "160000 ") { // the mode of a submodule
			continue
		}
		if module, ok := r.submoduleAt(ctx, hash, path); ok {
			err = module.export(ctx, strings.Fields(about)[1], filepath.Join(dir, path))
			if err != nil {
				err = fmt.Errorf("the submodule %s: %w; %s", path, err, module.fetchAdvice(ctx))
			}
		}
	}
	return cmp.Or(err, listErr)
}

// fetchAdvice is for a submodule that lacks a commit.
func (r Repository) fetchAdvice(ctx context.Context) string {
	if r.isShallow(ctx) {
		return "it is a shallow clone, so run `git fetch --unshallow` in it"
	}
	return "run `git fetch` in it"
}

// submoduleAt returns a commit's submodule, which may have moved or gone since, if it has ever been fetched.
func (r Repository) submoduleAt(ctx context.Context, hash, path string) (Repository, bool) {
	settings, _ := r.list(ctx, "config", "--blob", hash+":.gitmodules", "--list")
	for _, setting := range settings {
		if name, ok := strings.CutSuffix(setting, ".path\n"+path); ok {
			dir := filepath.Join(r.gitDir, "modules", strings.TrimPrefix(name, "submodule."))
			if exists(dir) {
				return Repository{root: r.root, gitDir: dir, common: dir}, true
			}
		}
	}
	return r.submodule(ctx, path)
}

func (r Repository) submodule(ctx context.Context, path string) (Repository, bool) {
	if !exists(filepath.Join(r.root, path, ".git")) {
		return Repository{}, false
	}
	module, err := open(ctx, filepath.Join(r.root, path))
	return module, err == nil
}

// copyWork copies the work tree, with its uncommitted changes, and without what git ignores or lies in some folders.
func (r Repository) copyWork(ctx context.Context, dir string, without []string) error {
	paths, err := r.list(ctx, "ls-files", "--cached", "--others", "--exclude-standard")
	if head, unborn := r.git(ctx, nil, "rev-parse", "--verify", "HEAD"); unborn == nil && err == nil {
		_, err = r.borrow(ctx, head, dir)
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		from := filepath.Join(r.root, path)
		to := filepath.Join(dir, path)
		info, absent := os.Lstat(from) // it may have been deleted
		if err != nil || absent != nil || liesIn(from, without...) {
			continue
		}
		target, _ := os.Readlink(from)
		err = os.MkdirAll(filepath.Dir(to), 0o700)
		switch {
		case err != nil:
		case target != "":
			err = os.Symlink(target, to)
		case info.Mode().IsRegular():
			err = wholefile.Copy(from, to, info.Mode().Perm()|0o600)
			err = cmp.Or(err, os.Chtimes(to, time.Time{}, info.ModTime()))
		default:
			if module, ok := r.submodule(ctx, path); ok {
				err = module.copyWork(ctx, to, without)
			}
		}
	}
	return err
}

// hashAndResetMtimes reads a new copy's files for their digests, and points its links away from the work tree. It also
// dates the files so that a tool such as make builds again whatever was built before: what is not text becomes the
// oldest, and what git tracks the newest.
func (v *version) hashAndResetMtimes(ctx context.Context) error {
	tracked, _ := Repository{root: v.dir, gitDir: filepath.Join(v.dir, ".git")}.list(ctx, "ls-files")
	slices.Sort(tracked)
	v.settled, v.digests = time.Now(), map[string]string{}
	return filepath.WalkDir(v.dir, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(v.dir, path)
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return filepath.SkipDir
		case entry.IsDir():
			return nil
		case entry.Type() == fs.ModeSymlink:
			v.digests[name], err = os.Readlink(path)
			return errors.Join(err, os.Remove(path), v.link(name, v.digests[name]))
		}
		var isText bool
		v.digests[name], isText, err = digestOf(path)
		if err != nil {
			return err
		}
		if !isText {
			return os.Chtimes(path, v.settled, v.settled.AddDate(-20, 0, 0))
		}
		if _, isTracked := slices.BinarySearch(tracked, filepath.ToSlash(name)); isTracked {
			return os.Chtimes(path, v.settled, v.settled)
		}
		return nil
	})
}

func digestOf(path string) (digest string, isText bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", false, err
	}
	defer func() { _ = file.Close() }()
	start, sum := make([]byte, 512), sha256.New()
	n, _ := file.ReadAt(start, 0)
	_, err = io.Copy(sum, file)
	return string(sum.Sum(nil)), bytes.IndexByte(start[:n], 0) < 0, err
}

// differing returns the names of the files that two copies did not have alike when they were made.
func differing(a, b *version) []string {
	both := maps.Clone(a.digests)
	maps.Copy(both, b.digests)
	return lists.Where(slices.Sorted(maps.Keys(both)), func(name string) bool {
		return a.digests[name] != b.digests[name]
	})
}

// liesIn reports whether a clean path is one of some folders, or lies below one.
func liesIn(path string, folders ...string) bool {
	const separator = string(filepath.Separator)
	return slices.ContainsFunc(folders, func(folder string) bool {
		return strings.HasPrefix(path+separator, folder+separator)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
