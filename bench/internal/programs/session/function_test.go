package session

import (
	"errors"
	"fmt"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/outside"
)

func TestAnOutcomeIsKnownByItsKindAndNotByItsWords(t *testing.T) {
	for line, want := range map[string]string{
		`["value",[4,"one"]]`:                            "[4 one]",
		`["refusal","no way"]`:                           "refused",
		`["misfit","it fails: no way"]`:                  "wrong arguments",
		`["error","it takes other arguments"]`:           "failed",
		`["error","Traceback\nNo module named 'foo'\n"]`: "No module named 'foo'",
		`["value"`: "failed",
	} {
		value, err := parseOutcome(line)
		missing, lacksLibrary := errors.AsType[*outside.MissingLibraryError](err)
		got := fmt.Sprint(value)
		switch {
		case Refused(err):
			got = "refused"
		case errors.Is(err, ErrWrongArguments):
			got = "wrong arguments"
		case lacksLibrary:
			got = missing.Line
		case err != nil:
			got = "failed"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
