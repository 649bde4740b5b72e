package grade

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file sorts the parts of a course site's download by whose they are.

// An upload is a part whose name says whose it is.
type upload struct {
	downloadItem
	student, id string
	isAnonymous bool
	number      string // that Canvas gives to each file, or ""
	file        string // the name under which it was handed in, if the site has changed that
}

const canvasFile = `_(?:(\d+)_(.+)|(?:text|link)\.html)$`

var (
	// As in "Ada Lovelace_7_assignsubmission_file" or "Team Red_11_assignsubmission_file". The students who are in
	// no group share "Default group_assignsubmission_file", which has no number.
	inMoodle = lazy.Regexp(`^(.+?)(?:_(\d+))?_assign(?:submission|feedback)_(?:file|onlinetext|comments)_?(.*)$`)
	// As in "lovelaceada_LATE_1234_9001_main.py".
	inCanvas = lazy.Regexp(`^(.*?)(?:_(?i:late))?_(\d+)` + canvasFile)
	// As in "2026_10_01_ada.py".
	dated = lazy.Regexp(`^(19|20)\d\d_\d\d?_\d\d?_`)
	// As in "LATE_anon_Qw7pL_9002_main.py".
	inAnonymousCanvas = lazy.Regexp(`^(?:(?i:late)_)?(anon_[0-9A-Za-z]{5})` + canvasFile)
	// As in "main-1.py".
	handedAgain = lazy.Regexp(`-\d{1,2}((?:\.tar)?\.\w+)$`)
)

// asUpload reads a part's name as the sites write it.
func asUpload(p downloadItem) (upload, bool) {
	if m := inMoodle().FindStringSubmatch(p.name); m != nil {
		return upload{downloadItem: p, student: m[1], id: m[2], file: m[3]}, true
	}
	if m := inAnonymousCanvas().FindStringSubmatch(p.name); m != nil {
		return upload{downloadItem: p, student: m[1], isAnonymous: true, number: m[2], file: m[3]}, true
	}
	if m := inCanvas().FindStringSubmatch(p.name); m != nil && !dated().MatchString(p.name) {
		return upload{downloadItem: p, student: m[1], id: m[2], number: m[3], file: m[4]}, true
	}
	return upload{}, false
}

// rowName returns the name of the upload's submission.
func (u upload) rowName() string {
	return strings.ToValidUTF8(strings.TrimSuffix(u.student+"_"+u.id, "_"), "\uFFFD")
}

// fromSite returns a submission for each student, or nil if the parts are not named as a course site does. A part
// that is named otherwise gets a row of its own.
func fromSite(parts []downloadItem) (submissions []Submission) {
	var uploads []upload
	var others []downloadItem
	numbers := map[string]bool{}
	for _, p := range parts {
		u, ok := asUpload(p)
		if !ok || numbers[u.number] { // Canvas gives each file a number of its own
			others = append(others, p)
			continue
		}
		uploads, numbers[u.number] = append(uploads, u), u.number != ""
	}
	if len(uploads) <= len(others) {
		return nil
	}
	students := lists.GroupBy(uploads, upload.rowName)
	// Names such as hw_3_1001_main.py and hw_3_1002_main.py are no single student's on Canvas, but a class's.
	if len(students) == 1 && len(lists.GroupBy(uploads, func(u upload) string { return u.file })) < len(uploads) &&
		uploads[0].number != "" {
		return nil
	}
	for _, own := range students {
		submissions = append(submissions, submissionOf(own))
	}
	taken := lists.Map(submissions, func(s Submission) string { return s.Name })
	return append(submissions, named(others, taken)...)
}

// submissionOf joins one student's uploads, and gives the files their own names back.
func submissionOf(uploads []upload) Submission {
	firstName := func(u upload) string { return handedAgain().ReplaceAllString(u.file, "$1") }
	for i, u := range uploads {
		// The number may be the student's own, as in part-1.py and part-2.py.
		namesakes := lists.Where(uploads, func(other upload) bool { return firstName(other) == firstName(u) })
		if u.number != "" && len(namesakes) == 1 {
			uploads[i].file = firstName(u)
		}
	}
	// Of two files with one name, the later is copied first, and stays.
	slices.SortStableFunc(uploads, func(a, b upload) int {
		return strings.Compare(inOrder(b.number), inOrder(a.number))
	})
	first := uploads[0]
	s := Submission{Name: first.rowName(), Student: first.student, ID: first.id, isAnonymous: first.isAnonymous}
	for _, u := range uploads {
		if u.isDir {
			s.parts = append(s.parts, u.downloadItem)
		} else {
			s.parts = append(s.parts, renamed(u.downloadItem, "", u.file))
		}
	}
	return s
}
