// Package outdir writes into the folder of --out without losing anything of the user's.
//
// A manifest in the folder has a hash of each file that the lab wrote there. The lab replaces or removes a file only
// while it still has that hash. Any other file stays as it is, and what would have replaced it is written beside it.
package outdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// A Folder is one command's view of an output folder. The names of its files are relative to it, with slashes.
type Folder struct {
	dir        string
	reportOnly bool
	written    map[string]string // for each file that was given to Write, the name under which it now stands
}

// ForResults returns the folder as a command with new results sees it. That may replace all of the lab's files.
func ForResults(dir string) *Folder { return &Folder{dir: dir, written: map[string]string{}} }

// ForReport returns the folder as a report sees it. A report can be drawn again from its results, so it may replace
// another report. It never replaces what cannot be, such as results or a class's leaderboard.
func ForReport(dir string) *Folder {
	return &Folder{dir: dir, reportOnly: true, written: map[string]string{}}
}

// Path returns the path of one of the folder's files.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// A State says whether something is in the way of a file.
type State int

// The states.
const (
	Free     State = iota // nothing is there, or a file that the command may replace
	Edited                // the lab wrote the file, and somebody has changed it since
	Foreign               // the lab did not write the file
	Reserved              // the file is the lab's, but a report may not replace it
)

func (f *Folder) state(m *manifest, name string) State {
	if _, err := os.Stat(f.Path(name)); errors.Is(err, fs.ErrNotExist) || wholefile.IsStream(f.Path(name)) {
		return Free
	}
	recorded, isRecorded := m.Files[name]
	switch {
	case !isRecorded:
		return Foreign
	case !hasHash(f.Path(name), recorded.SHA256):
		return Edited
	case f.reportOnly && !recorded.Report:
		return Reserved
	}
	return Free
}

// ErrInTheWay is for a file that must be kept.
var ErrInTheWay = errors.New("--out would write over")

// Refuse returns ErrInTheWay if one of some files is in one of some states. So a command can stop before its work,
// where writing beside a file would not do: a script that reads results.json must never find an old one.
func (f *Folder) Refuse(names []string, states ...State) error {
	m, err := readManifest(f.dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		state := f.state(m, name)
		if !slices.Contains(states, state) {
			continue
		}
		reason := "which puzzlelab did not write"
		if state == Edited {
			reason = "which has been changed since puzzlelab wrote it"
		}
		return fmt.Errorf("%w %s, %s: move it, or choose another folder", ErrInTheWay, f.Path(name), reason)
	}
	return nil
}

// Replaceable returns the paths of the files that the command may replace or remove.
func (f *Folder) Replaceable() (paths []string, err error) {
	m, err := readManifest(f.dir)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if f.state(m, name) == Free {
			paths = append(paths, f.Path(name))
		}
	}
	return paths, nil
}

// Write writes some files, whose paths are names in the folder, and records them. It touches none until all are ready.
func (f *Folder) Write(files ...wholefile.File) error {
	if err := wholefile.MakeDir(f.dir); err != nil {
		return err
	}
	m, err := readManifestToChange(f.dir)
	if err != nil {
		return err
	}
	var pending []wholefile.File
	for _, file := range files {
		hash, err := hashOf(file.Open())
		if err != nil {
			return err
		}
		name, isThere := f.place(m, file.Path, hash)
		f.written[file.Path] = name
		if isThere {
			continue
		}
		recorded := record{SHA256: hash, Report: f.reportOnly}
		if name != file.Path {
			recorded.Beside = file.Path
		}
		m.Files[name], file.Path = recorded, f.Path(name)
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o777); err != nil {
			return fmt.Errorf("cannot write %s: %w", file.Path, err)
		}
		pending = append(pending, file)
	}
	return m.writeWith(f.dir, pending)
}

// place returns the name under which a file with some hash is to stand. It is there already if the file that must be
// kept under that name was written with the same contents.
func (f *Folder) place(m *manifest, name, hash string) (_ string, isThere bool) {
	for f.state(m, name) != Free {
		if recorded, ok := m.Files[name]; ok {
			recorded.Stale = false
			m.Files[name] = recorded
		}
		if m.Files[name].SHA256 == hash {
			return name, true
		}
		name = strings.TrimSuffix(name, path.Ext(name)) + ".new" + path.Ext(name)
	}
	return name, false
}

// NameOf returns the name under which Write has put a file.
func (f *Folder) NameOf(name string) string { return cmp.Or(f.written[name], name) }

// RemoveStale removes the files that the command may replace and has not written, and the folders that this empties.
func (f *Folder) RemoveStale() error {
	m, err := readManifestToChange(f.dir)
	if err != nil {
		return err
	}
	current := map[string]bool{}
	for wanted, name := range f.written {
		current[wanted], current[name] = true, true
	}
	for name, recorded := range m.Files {
		state := f.state(m, name)
		if state == Edited && !current[name] && (recorded.Report || !f.reportOnly) {
			recorded.Stale = true
			m.Files[name] = recorded
		}
		if current[name] || state != Free || wholefile.IsStream(f.Path(name)) {
			continue
		}
		if err := os.Remove(f.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		delete(m.Files, name)
		f.removeEmptyFolders(path.Dir(name))
	}
	return m.writeWith(f.dir, nil)
}

func (f *Folder) removeEmptyFolders(name string) {
	for ; name != "."; name = path.Dir(name) {
		// A link to a folder would be removed whatever that holds.
		if info, err := os.Lstat(f.Path(name)); err != nil || !info.IsDir() || os.Remove(f.Path(name)) != nil {
			return
		}
	}
}

// Notes says which files were kept: where their new versions are, or that they have none.
func (f *Folder) Notes() (notes []string) {
	m, err := readManifest(f.dir)
	if err != nil {
		return nil // Write has said so
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		switch recorded := m.Files[name]; {
		case recorded.Stale:
			notes = append(notes, f.Path(name)+" is from an earlier command, and is kept only as it has been edited")
		case recorded.Beside != "":
			notes = append(notes,
				fmt.Sprintf("%s is kept as it was, and its new version is %s", f.Path(recorded.Beside), f.Path(name)))
		}
	}
	return notes
}

// BackupNote says that the folder's files will be backed up, if they will.
func (f *Folder) BackupNote() string {
	if m, err := readManifest(f.dir); err != nil || !m.isMigrated {
		return ""
	}
	return fmt.Sprintf("%s is from an earlier release, which did not record what it wrote; before any file there is "+
		"replaced, all are copied into %s", f.dir, f.Path(backupName))
}
