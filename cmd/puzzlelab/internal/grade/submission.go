// Package grade makes players of a class's submissions, and marks of their results.
package grade

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/rows"
)

// A Submission is all that one student has handed in.
type Submission struct {
	Name        string // of its row
	Student, ID string // as a course site has them; "" for a plain file or folder

	parts []part
}

// A part is a file or a folder at the top of a download.
type part struct {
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
	if c.Closer = closer; err != nil {
		return c, err
	}
	switch c.Submissions = fromSite(parts); {
	case asOne && len(parts) != 1:
		whole := lists.Map(parts, func(p part) part { return renamed(p, map[bool]string{true: p.name + "/"}[p.isDir], "") })
		c.Submissions = []Submission{{Name: "submission", parts: whole}}
	case len(parts) == 0:
		return c, fmt.Errorf("%s has no submissions in it: put in a file or a folder for each student", at)
	case c.Submissions == nil:
		c.Submissions = named(parts, taken)
	}
	slices.SortStableFunc(c.Submissions, func(a, b Submission) int { return strings.Compare(inOrder(a.Name), inOrder(b.Name)) })
	return c, nil
}

var number = lazy.Regexp(`\d+`)

// inOrder returns what to sort a name by, so that s2 comes before s10.
func inOrder(name string) string {
	return number().ReplaceAllStringFunc(name, func(n string) string { return fmt.Sprintf("%020s", n) })
}

func partsAt(at string) (parts []part, _ io.Closer, err error) {
	nothing := io.NopCloser(nil)
	info, err := os.Stat(at)
	switch {
	case err != nil:
		return nil, nothing, err
	case !info.IsDir() && isZip(at):
		archive, err := zip.OpenReader(at)
		if archive == nil {
			return nil, nothing, fmt.Errorf("%s cannot be opened: %w; download it again", at, err)
		}
		parts, err = partsOf(filesIn(&archive.Reader))
		return parts, archive, err
	case !info.IsDir():
		return []part{{filepath.Base(at), false, func() ([]file, error) { return filesAt(at) }}}, nothing, nil
	}
	entries, err := os.ReadDir(at)
	for _, entry := range entries {
		if within := filepath.Join(at, entry.Name()); !isClutter(entry.Name()) {
			info, err := os.Stat(within)
			parts = append(parts, part{entry.Name(), err == nil && info.IsDir(), func() ([]file, error) { return filesAt(within) }})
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
func partsOf(files []file) (parts []part, _ error) {
	top := func(f file) string { return strings.Split(f.name, "/")[0] }
	for _, group := range lists.GroupBy(files, top) {
		name, isDir := top(group[0]), strings.Contains(group[0].name, "/")
		if name == ".." || name == "" {
			return nil, fmt.Errorf("the archive has the path %.100q, which leads out of its folder, as no course site's does", group[0].name)
		}
		for i := range group {
			group[i].name = strings.TrimPrefix(group[i].name, name+"/")
		}
		if !isClutter(name) {
			parts = append(parts, part{name, isDir, func() ([]file, error) { return slices.Clone(group), nil }})
		}
	}
	if len(parts) == 1 && parts[0].isDir && fromSite(parts) == nil {
		inner, _ := parts[0].list()
		return partsOf(inner)
	}
	return parts, nil
}

// renamed returns a part with a folder before the names of its files, or else with another name for its one file.
func renamed(p part, folder, name string) part {
	return part{p.name, p.isDir, func() ([]file, error) {
		files, err := p.list()
		for i := range files {
			files[i].name = folder + cmp.Or(name, files[i].name)
		}
		return files, err
	}}
}

// How the course sites name a part: with the student, their number, and then the file.
var (
	inMoodle    = lazy.Regexp(`^(.+?)_(\d+)_assign(?:submission|feedback)_(file|onlinetext|comments)_?(.*)$`)
	inCanvas    = lazy.Regexp(`^(.*?)(?:_(?i:late))?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$`)
	handedAgain = lazy.Regexp(`-\d{1,2}(\.\w+)$`)
)

// fromSite returns a submission for each student, or nil if the parts are not named as a course site does. A part
// that is named otherwise gets a row of its own.
func fromSite(parts []part) (submissions []Submission) {
	type upload struct {
		part
		student, id, number, file string
	}
	var uploads []upload
	var others []part
	numbers := map[string]bool{}
	for _, p := range parts {
		if m := inMoodle().FindStringSubmatch(p.name); m != nil {
			uploads = append(uploads, upload{p, m[1], m[2], "", m[4]})
		} else if m := inCanvas().FindStringSubmatch(p.name); m != nil && !numbers[m[3]] {
			numbers[m[3]] = m[3] != "" // Canvas gives each file a number of its own
			uploads = append(uploads, upload{p, m[1], m[2], m[3], m[4]})
		} else {
			others = append(others, p)
		}
	}
	if len(uploads) <= len(others) {
		return nil
	}
	for _, own := range lists.GroupBy(uploads, func(u upload) string { return u.id }) {
		for i, u := range own { // unless the number is the student's own, as in part-1.py and part-2.py
			first := func(u upload) string { return handedAgain().ReplaceAllString(u.file, "$1") }
			if u.number != "" && len(lists.Where(own, func(other upload) bool { return first(other) == first(u) })) == 1 {
				own[i].file = first(u)
			}
		}
		// Of two files with one name, the later is copied first, and stays.
		slices.SortStableFunc(own, func(a, b upload) int { return strings.Compare(inOrder(b.number), inOrder(a.number)) })
		student := strings.ToValidUTF8(own[0].student, "\uFFFD")
		submissions = append(submissions, Submission{student + "_" + own[0].id, student, own[0].id, lists.Map(own, func(u upload) part {
			return renamed(u.part, "", map[bool]string{false: u.file}[u.isDir])
		})})
	}
	return append(submissions, named(others, nil)...)
}

// named makes a submission of each part. It has the part's name, without the extension unless that would give it
// another's name or one that is taken.
func named(parts []part, taken []string) []Submission {
	stem := func(p part) string {
		if p.isDir {
			return p.name
		}
		return strings.TrimSuffix(p.name, path.Ext(p.name))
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
		submissions[i], used = Submission{Name: name, parts: []part{p}}, append(used, name)
	}
	return submissions
}

// lookUp returns the submissions that a cell of a table names: by their row, their number or their student.
func lookUp(submissions []Submission, cell string) []Submission {
	letters := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }), ""))
	}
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
