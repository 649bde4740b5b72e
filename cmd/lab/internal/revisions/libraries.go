package revisions

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// This file gives each copy the libraries that are installed within the work tree.

// findLibraries returns the folders that git does not track, and that hold a Python environment or Node's modules.
func (r Repository) findLibraries(ctx context.Context) (folders []string, err error) {
	untracked, err := r.list(ctx, "ls-files", "--others", "--directory")
	for _, name := range untracked {
		_ = filepath.WalkDir(filepath.Join(r.root, name), func(path string, entry fs.DirEntry, err error) error {
			switch depth := strings.Count(path[len(r.root):], string(filepath.Separator)); {
			case err != nil || entry.Type().IsRegular():
			case entry.Name() == "node_modules" || exists(path+"/pyvenv.cfg") || exists(path+"/conda-meta"):
				folders = append(folders, path)
				fallthrough
			case depth > strings.Count(name, "/")+1: // as deep as .pixi/envs/default
				if entry.IsDir() {
					return filepath.SkipDir
				}
			}
			return nil
		})
	}
	return folders, err
}

// addLibraries repeats a folder of the work tree in the copy, with its links and the paths in its scripts moved.
// Its other files are links, unless they are small and a build might change them.
func (v *version) addLibraries(folder string, willBuild bool) error {
	if within, _ := filepath.Rel(v.root, folder); exists(filepath.Join(v.dir, within)) {
		return nil // this revision tracks it
	}
	return filepath.WalkDir(folder, func(from string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(v.root, from)
		to := filepath.Join(v.dir, name)
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(to, 0o700))
		}
		if entry.Type() == fs.ModeSymlink {
			target, err := os.Readlink(from)
			return cmp.Or(err, v.link(name, target))
		}
		isScript := filepath.Dir(from) == filepath.Join(folder, "bin")
		if !willBuild && !isScript && os.Symlink(from, to) == nil {
			return nil
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 && !isScript && os.Symlink(from, to) == nil {
			return err
		}
		if isScript {
			if text, err := os.ReadFile(from); err == nil && bytes.IndexByte(text, 0) < 0 {
				return os.WriteFile(to, []byte(v.move(string(text))), info.Mode())
			}
		}
		err = wholefile.Copy(from, to, info.Mode())
		return cmp.Or(err, os.Chtimes(to, time.Time{}, info.ModTime())) // or Python would compile it again
	})
}
