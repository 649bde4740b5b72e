// Package grade makes players of a class's submissions, and marks of their results.
package grade

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
)

// A Submission is all that one student or group has handed in.
type Submission struct {
	Name string // of its row

	// These are as a course site has them, and "" for a plain file or folder. For Moodle's group work they are the
	// group's, and the ID is then no student's.
	Student, ID string

	isAnonymous bool // Canvas has hidden whose it is
	parts       []downloadItem
}

// A downloadItem is a file or a folder at the top of a download.
type downloadItem struct {
	name  string
	isDir bool
	list  func() ([]file, error) // under their names within the submission
}

func (s Submission) files() (all []file, err error) {
	for _, p := range s.parts {
		files, err := p.list()
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	return all, nil
}

// A Class is the submissions in a folder, an archive or a single file. It must be closed.
type Class struct {
	Submissions []Submission
	io.Closer
}

// Open finds the submissions, none of which gets a name that is taken. If asOne is set, there is only one, whatever
// it is made of.
func Open(at string, taken []string, asOne bool) (c Class, err error) {
	parts, closer, err := partsAt(at)
	c.Closer = closer
	if err != nil {
		return c, err
	}
	c.Submissions = fromSite(parts)
	switch {
	case asOne && len(parts) != 1:
		whole := lists.Map(parts, func(p downloadItem) downloadItem {
			if p.isDir {
				return renamed(p, p.name+"/", "")
			}
			return p
		})
		c.Submissions = []Submission{{Name: "submission", parts: whole}}
	case len(parts) == 0:
		return c, fmt.Errorf("%s has no submissions in it: put in a file or a folder for each student", at)
	case c.Submissions == nil:
		c.Submissions = named(parts, taken)
	}
	slices.SortStableFunc(c.Submissions, func(a, b Submission) int {
		return strings.Compare(inOrder(a.Name), inOrder(b.Name))
	})
	return c, nil
}

var number = lazy.Regexp(`\d+`)

// inOrder returns what to sort a name by, so that s2 comes before s10.
func inOrder(name string) string {
	return number().ReplaceAllStringFunc(name, func(n string) string { return fmt.Sprintf("%020s", n) })
}

func partsAt(at string) (parts []downloadItem, _ io.Closer, err error) {
	nothing := io.NopCloser(nil)
	info, err := os.Stat(at)
	switch {
	case err != nil:
		return nil, nothing, err
	case !info.IsDir() && isArchive(at):
		files, archive, err := openArchive(at, maxClassBytes)
		if err != nil {
			return nil, nothing, fmt.Errorf("%s cannot be opened: %w; download it again", at, err)
		}
		parts, err = partsOf(files)
		return parts, archive, err
	case !info.IsDir():
		return []downloadItem{{filepath.Base(at), false, func() ([]file, error) { return filesAt(at) }}}, nothing, nil
	}
	entries, err := os.ReadDir(at)
	for _, entry := range entries {
		if within := filepath.Join(at, entry.Name()); !isClutter(entry.Name()) {
			info, err := os.Stat(within)
			parts = append(parts, downloadItem{
				entry.Name(), err == nil && info.IsDir(), func() ([]file, error) { return filesAt(within) },
			})
		}
	}
	if len(parts) == 1 && parts[0].isDir { // a download that was unpacked into a folder of its own
		if inner, _, err := partsAt(filepath.Join(at, parts[0].name)); err == nil && fromSite(inner) != nil {
			parts = inner
		}
	}
	return parts, nothing, err
}

// partsOf groups the files of an archive. One folder that holds all the rest stands for the archive.
func partsOf(files []file) (parts []downloadItem, _ error) {
	top := func(f file) string { return strings.Split(f.name, "/")[0] }
	for _, group := range lists.GroupBy(files, top) {
		name, isDir := top(group[0]), strings.Contains(group[0].name, "/")
		if name == ".." || name == "" {
			return nil, fmt.Errorf(
				"the archive has the path %.100q, which leads out of its folder, as no course site's does",
				group[0].name)
		}
		for i := range group {
			group[i].name = strings.TrimPrefix(group[i].name, name+"/")
		}
		if !isClutter(name) && name != "." {
			parts = append(parts, downloadItem{name, isDir, func() ([]file, error) { return slices.Clone(group), nil }})
		}
	}
	if len(parts) == 1 && parts[0].isDir && fromSite(parts) == nil {
		inner, _ := parts[0].list()
		return partsOf(inner)
	}
	return parts, nil
}

// renamed returns a part with a folder before the names of its files, or else with another name for its one file.
func renamed(p downloadItem, folder, name string) downloadItem {
	return downloadItem{p.name, p.isDir, func() ([]file, error) {
		files, err := p.list()
		for i := range files {
			files[i].name = folder + cmp.Or(name, files[i].name)
		}
		return files, err
	}}
}

// named makes a submission of each part. It has the part's name, without the extension unless that would give it
// another's name or one that is taken.
func named(parts []downloadItem, taken []string) []Submission {
	stem := func(p downloadItem) string {
		if p.isDir {
			return p.name
		}
		return strings.TrimSuffix(strings.TrimSuffix(p.name, path.Ext(p.name)), ".tar")
	}
	stems, used := lists.Map(parts, stem), slices.Clone(taken)
	submissions := make([]Submission, len(parts))
	for i, p := range parts {
		name := stems[i]
		if slices.Contains(slices.Concat(taken, stems[:i], stems[i+1:]), name) {
			name = p.name
		}
		name = strings.ToValidUTF8(name, "\uFFFD")
		for slices.Contains(used, name) {
			name += "-submission"
		}
		submissions[i] = Submission{Name: name, parts: []downloadItem{p}}
		used = append(used, name)
	}
	return submissions
}

// lookUp returns the submissions that a cell of a table names: by their row, their number or their student.
func lookUp(submissions []Submission, cell string) []Submission {
	for _, fits := range []func(Submission) bool{
		func(s Submission) bool { return s.Name == cell || "'"+s.Name == cell },
		func(s Submission) bool { return s.ID != "" && s.ID == rows.Whole(cell) },
		func(s Submission) bool {
			return letters(cell) != "" && (letters(s.Student) == letters(cell) || letters(s.Name) == letters(cell))
		},
	} {
		if found := lists.Where(submissions, fits); len(found) > 0 {
			return found
		}
	}
	return nil
}

// letters returns the letters and digits of a name, in lower case. An accent counts alike however it is encoded.
func letters(name string) string { return strings.Join(wordsOf(name), "") }

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M)
	})
}
