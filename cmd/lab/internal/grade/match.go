package grade

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file finds out whose each submission is. Where that is in doubt, nobody gets its mark.

// match gives each student their submission.
func (r *Roster) match(submissions []Submission) error {
	if slices.ContainsFunc(submissions, func(s Submission) bool { return s.isAnonymous }) {
		return fmt.Errorf(
			"the download is anonymous, so its submissions cannot be matched with %s: leave out --roster, "+
				"or download them again once Canvas shows the students' names", r.path)
	}
	owners := map[string]*student{}
	for _, s := range r.students {
		found, isShared := r.submissionsOf(s, submissions)
		if len(found) > 1 {
			return s.row.Errorf(r.path, "both %s and %s could be this student's submission: leave only one of them",
				found[0].Name, found[1].Name)
		}
		if len(found) == 0 {
			continue
		}
		s.submission = found[0].Name
		if other := owners[s.submission]; other != nil && (!isShared || other.group != s.group) {
			return s.row.Errorf(r.path,
				"the submission %s could also be that of line %d: name it by the student's number, "+
					"or give the groups names that differ in more than punctuation", s.submission, other.row.Line)
		}
		owners[s.submission] = s
	}
	if len(owners) == 0 {
		return fmt.Errorf("%s has none of the students that have handed something in: "+
			"check that it is of the same course and assignment", r.path)
	}
	return r.checkNames(submissions, owners)
}

// isGroupWork reports whether the roster has the column that Moodle adds when students submit in groups.
func (r *Roster) isGroupWork() bool { return !r.isCanvas && r.table.Column("Group") >= 0 }

// submissionsOf returns the submissions that could be a student's, and whether the whole group shares them.
func (r *Roster) submissionsOf(s *student, submissions []Submission) (found []Submission, isShared bool) {
	if r.isGroupWork() {
		// The number in the name of a group's folder is the group's, and may equal that of any participant.
		found = lists.Where(submissions, func(handedIn Submission) bool { return isNamedAfter(handedIn, s.group) })
		if len(found) > 0 {
			return found, true
		}
	}
	found = lists.Where(submissions, func(handedIn Submission) bool {
		return handedIn.ID == s.id && (!r.isGroupWork() || isMembersCopy(handedIn, s))
	})
	plain := lists.Where(submissions, func(handedIn Submission) bool { return handedIn.Student == "" })
	last, first, _ := strings.Cut(s.name, ",")
	login, _, _ := strings.Cut(r.cell(s.row, "Email address"), "@")
	for _, name := range []string{s.id, s.name, first + last, r.cell(s.row, "SIS Login ID"), login} {
		if len(found) == 0 {
			found = lookUp(plain, name)
		}
	}
	return found, false
}

// isNamedAfter reports whether a submission has a group's name, from Moodle or as a plain file or folder.
func isNamedAfter(handedIn Submission, group string) bool {
	name := handedIn.Student
	if name == "" {
		name = handedIn.Name
	}
	return group != "" && asMoodleFolder(name) == asMoodleFolder(group)
}

// isMembersCopy reports whether a submission is named as older versions of Moodle name group work. They give each
// member a copy, such as "Team Red-Ada Lovelace_7_assignsubmission_file_", with the member's own number.
func isMembersCopy(handedIn Submission, s *student) bool {
	return isNamedAfter(handedIn, s.group+"-"+s.name) || isNamedAfter(handedIn, s.group+"-Participant")
}

// Moodle drops these from a name to make a folder's name of it. It may first have escaped & < > for HTML.
var droppedByMoodle = lazy.Regexp("&?(amp|lt|gt);|[[:cntrl:]&<>\"`|':\\\\/]")

// asMoodleFolder returns what is left of a name in Moodle's download, which has a space for each underscore.
func asMoodleFolder(name string) string {
	name = droppedByMoodle().ReplaceAllString(norm.NFC.String(name), "")
	return strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), " ")
}

// checkNames returns an error if the numbers in Moodle's download cannot be those of the worksheet: a submission has
// another student's name, or none has its own student's, as when they are groups.
func (r *Roster) checkNames(submissions []Submission, owners map[string]*student) error {
	if r.isCanvas || r.isGroupWork() {
		return nil
	}
	var mismatch error
	anyFits := false
	for _, handedIn := range submissions {
		owner := owners[handedIn.Name]
		if owner == nil || handedIn.ID == "" {
			continue
		}
		if handedIn.Student == "Participant" || hasName(handedIn, owner) {
			anyFits = true
			continue
		}
		isNamesake := func(s *student) bool { return letters(s.name) == letters(handedIn.Student) }
		if slices.ContainsFunc(r.students, isNamesake) {
			return owner.row.Errorf(r.path,
				"the submission %s has the number of %s, but another student's name: check that "+
					"the worksheet is of the same assignment", handedIn.Name, owner.name)
		}
		mismatch = owner.row.Errorf(r.path,
			"the submission %s has the number of %s, and no submission has its student's name: "+
				"for group work the worksheet needs its column Group, so download it again", handedIn.Name, owner.name)
	}
	if anyFits {
		return nil // a student's name may have changed between the two downloads
	}
	return mismatch
}

// hasName reports whether a submission's name has all the words of a student's, in any order.
func hasName(handedIn Submission, s *student) bool {
	isMissing := func(word string) bool { return !strings.Contains(letters(handedIn.Student), word) }
	return !slices.ContainsFunc(wordsOf(s.name), isMissing)
}
