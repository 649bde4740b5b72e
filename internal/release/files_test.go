// Package release tests the two promises: a program that follows a release's manual keeps working, and what a release
// has stored still opens.
package release

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const module = "github.com/puzzlelab/puzzlelab"

// Each script holds files that a release's own binary wrote. They are never edited.
func TestWhatTheReleasesWroteStillServes(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, module+"/cmd/puzzlelab", module+"/cmd/checkproof").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/files",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
			testdata, err := filepath.Abs("testdata")
			env.Setenv("TESTDATA", testdata)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// keeps OLD NEW FIELD... checks that NEW has all that OLD has. The fields may have other values.
			"keeps": func(ts *testscript.TestScript, _ bool, args []string) {
				old, now := decode(ts.ReadFile(args[0])), decode(ts.ReadFile(args[1]))
				if missing := lost(old, now, "", false, args[2:]); old == nil || missing != nil {
					ts.Fatalf("%s has lost %q", args[1], missing)
				}
			},
		},
	})
}

// decode reads JSON, or else CSV as a list of objects. A column is known by its place and its name.
func decode(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) == nil {
		return value
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 {
		return nil
	}
	var objects []any
	for _, row := range rows[1:] {
		object := map[string]any{}
		for i, name := range rows[0] {
			object[name], object[fmt.Sprint("column ", i+1)] = row[i], name
		}
		objects = append(objects, object)
	}
	return objects
}

// lost returns the paths at which a new value lacks what an old one has. Below a varying field
// only the types must agree.
func lost(old, now any, path string, varies bool, varying []string) (paths []string) {
	if fmt.Sprintf("%T", old) != fmt.Sprintf("%T", now) {
		return []string{path}
	}
	switch old := old.(type) {
	case map[string]any:
		for name, value := range old {
			field, has := now.(map[string]any)[name]
			if !has {
				paths = append(paths, path+"/"+name)
				continue
			}
			paths = append(paths, lost(value, field, path+"/"+name, varies || slices.Contains(varying, name), varying)...)
		}
	case []any:
		if len(old) != len(now.([]any)) {
			return []string{path}
		}
		for i, value := range old {
			paths = append(paths, lost(value, now.([]any)[i], fmt.Sprint(path, "/", i), varies, varying)...)
		}
	default:
		if !varies && old != now {
			return []string{path}
		}
	}
	return paths
}

func TestALostFieldOrColumnIsFound(t *testing.T) {
	const object, table = `{"a": [1], "time": {"ns": 5}, "none": null}`, "a,b\n1,2\n"
	for _, c := range [][3]string{
		{object, `{"a": [1], "time": {"ns": 6}, "none": null, "new": 1}`, ""},
		{object, `{"a": [2], "time": {"ns": 5}, "none": null}`, "/a/0"},
		{object, `{"a": [], "time": {"ns": 5}, "none": null}`, "/a"},
		{object, `{"a": [1], "time": {"ns": "5"}, "none": null}`, "/time/ns"},
		{object, `{"a": [1], "time": {"ns": 5}}`, "/none"},
		{table, "a,b,c\n1,2,3\n", ""},
		{table, "a,b\n1,3\n", "/0/b"},
		{table, "a,c,b\n1,3,2\n", "/0/column 2"},
	} {
		if got := strings.Join(lost(decode(c[0]), decode(c[1]), "", false, []string{"time"}), " "); got != c[2] {
			t.Errorf("%s has lost %q, want %q", c[1], got, c[2])
		}
	}
}
