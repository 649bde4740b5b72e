package process

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// locate returns a program's file, and the folders that it is installed in.
//
// A version manager puts a script or a proxy in place of a language's tool. That is slow
// to start and does not work in a sandbox, so the tool is asked where it really is.
func locate(ctx context.Context, name string, env []string) (path string, roots []string, err error) {
	path, err = lookPath(name, env)
	if err != nil {
		return "", nil, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", nil, err
	}
	ask := func(suffix string, args ...string) {
		if answer, err := exec.CommandContext(ctx, path, args...).Output(); err == nil {
			if found, err := exec.LookPath(strings.TrimSpace(string(answer)) + suffix); err == nil {
				path = found
			}
		}
	}
	switch {
	case regexp.MustCompile(`^python[\d.]*$`).MatchString(name) && isShim(path):
		ask("", "-I", "-c", "import sys; print(sys.executable)")
	case name == "node" && isShim(path):
		ask("", "-p", "process.execPath")
	case name == "rustc":
		ask("/bin/rustc", "--print", "sysroot")
	case name == "go":
		ask("/bin/go", "env", "GOROOT")
	}
	target, _ := filepath.EvalSymlinks(path)
	home, _ := os.UserHomeDir()
	for _, file := range []string{path, target} {
		root := filepath.Dir(filepath.Dir(file))
		_, err := os.Stat(filepath.Join(root, "lib"))
		if err == nil && filepath.Base(filepath.Dir(file)) == "bin" && root != home && root != filepath.Dir(root) {
			roots = append(roots, partsOf(root, filepath.Base(file))...)
		}
	}
	return path, roots, nil
}

// lookPath is exec.LookPath on the PATH of some added variables, if they have one.
func lookPath(name string, env []string) (string, error) {
	i := slices.IndexFunc(env, func(variable string) bool { return strings.HasPrefix(variable, "PATH=") })
	if i < 0 || filepath.Base(name) != name {
		return exec.LookPath(name)
	}
	for _, folder := range lists.Where(filepath.SplitList(env[i][len("PATH="):]), filepath.IsAbs) {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// partsOf returns what a program needs of the folder that it is installed in. The rest may be private, as
// it is in ~/.local.
func partsOf(root, name string) []string {
	parts := append(strings.Fields("bin lib lib64 libexec include conf pyvenv.cfg"), filepath.Join("share", name))
	if name == "go" {
		parts = append(parts, "src", "pkg", "go.env", "VERSION")
	}
	return slices.DeleteFunc(lists.Map(parts, func(part string) string { return filepath.Join(root, part) }),
		func(path string) bool {
			_, err := os.Stat(path)
			return err != nil
		})
}

// isShim reports whether a file is a script in a version manager's folder of such scripts.
func isShim(path string) bool {
	return filepath.Base(filepath.Dir(path)) == "shims" && strings.HasPrefix(ReadHead(path), "#!")
}
