package lab

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"golang.org/x/tools/txtar"

	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

var updateGolden = flag.Bool("golden", false, "write the golden outputs again")

// masked replaces what differs between runs and machines: timings, and the widths
// of the columns that hold them.
func masked(output string) string {
	for _, mask := range [][2]string{
		{`(?s)"(samples|machine)": [\[{].*?\n  (    \]|\})`, `"$1": …`},
		{`"version": ".*"`, `"version": …`},
		{`\b[\d.]+(ns|µs|ms|s)\b`, "TIME"},
		{`─+`, "─"},
		{` +`, " "},
	} {
		output = regexp.MustCompile(mask[0]).ReplaceAllString(output, mask[1])
	}
	return output
}

// TestGoldenOutputs runs the command lines that name the files of each archive, in
// order. A line "show FILE" stands for a file that an earlier command wrote, "hash
// PATTERN" for the hashes of several, and "names PATTERN" for their names.
func TestGoldenOutputs(t *testing.T) {
	labtest.Need(t, "python3")
	paths, _ := filepath.Glob(filepath.Join(root(t), "cmd", "lab", "testdata", "golden", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("there are no golden outputs")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(sandbox(t))
			for i, want := range archive.Files {
				got := goldenOutput(t, want.Name)
				archive.Files[i].Data = []byte(got)
				if got != string(want.Data) && !*updateGolden {
					t.Errorf("%s prints\n%s\nwant\n%s\nIf that is meant, run `make golden`.", want.Name, got, want.Data)
				}
			}
			if *updateGolden {
				if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func goldenOutput(t *testing.T, line string) string {
	args, _ := shellquote.Split(line)
	var out strings.Builder
	if !slices.Contains([]string{"show", "hash", "names"}, args[0]) {
		code := newLab(strings.NewReader(""), &out, &out).main(t.Context(), args)
		return masked(fmt.Sprintf("%sexit %d\n", &out, code))
	}
	files, _ := filepath.Glob(args[1])
	for _, file := range files {
		data, _ := os.ReadFile(file)
		switch args[0] {
		case "hash":
			data = fmt.Appendf(nil, "%.8x %s\n", sha256.Sum256(data), filepath.Base(file))
		case "names": // for charts, whose last digits depend on the CPU
			data = []byte(filepath.Base(file) + "\n")
		}
		out.Write(data)
	}
	return out.String()
}
