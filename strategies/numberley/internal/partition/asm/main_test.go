package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestItWritesTheCommittedFiles(t *testing.T) {
	directive := regexp.MustCompile(`//go:generate go run -C asm \. (.*)`).FindSubmatch(read(t, "..", "routines.go"))
	if directive == nil {
		t.Fatal("package partition has no go:generate line for this command")
	}
	// The arguments appear in the files, so they must stay the same. They name the folder above.
	above := t.TempDir()
	program := filepath.Join(above, "asm", "asm.exe")
	generate := exec.Command(program, strings.Fields(string(directive[1]))...)
	generate.Dir = filepath.Dir(program)
	for _, command := range []*exec.Cmd{exec.Command("go", "build", "-buildvcs=false", "-o", program), generate} {
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
	}
	for _, name := range []string{"vector_amd64.go", "vector_amd64.s", "vector_arm64.go", "vector_arm64.s"} {
		if !bytes.Equal(read(t, above, name), read(t, "..", name)) {
			t.Errorf("%s is not what the generator writes: run `make generate`", name)
		}
	}
}

func TestNEONReusesARegisterOnlyAfterTheLoopThatNeedsIt(t *testing.T) {
	var n neon
	var before, inside, after vector
	n.routine("loop", "", []string{"out *byte", "rounds int"}, func(p ...scalar) {
		before = n.zero()
		n.repeat(p[1], func() {
			n.store(before, at(p[0], 0)) // its last line, but the next round comes back here
			inside = n.zero()
		})
		after = n.zero()
	})
	if number(inside) == number(before) || number(after) != number(before) {
		t.Errorf("%v before the loop, %v inside and %v after it", before, inside, after)
	}
}
