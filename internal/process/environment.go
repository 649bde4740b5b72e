package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// environment returns the variables of the program at a path: the user's own, or else the fixed ones.
func (o Options) environment(path, mark string) []string {
	base := os.Environ()
	switch {
	case o.Sandbox != nil:
		base = fixedEnvironment(path, "/tmp")
	case o.Home != "":
		base = fixedEnvironment(path, o.Home)
	}
	// With a fixed seed, Python's sets of strings have the same order in every run.
	all := slices.Concat([]string{"PYTHONHASHSEED=0"}, base, []string{"PYTHONUNBUFFERED=1"}, o.Env, o.Variables,
		[]string{mark})
	return (&exec.Cmd{Dir: o.Dir, Env: all}).Environ() // the last of each name
}

// fixedEnvironment has none of the user's variables, so that they can neither leak nor change a result. The program's
// own folder is on PATH for the tools that are installed with it, as a compiler's linker is.
func fixedEnvironment(path, home string) []string {
	return []string{
		"PATH=" + filepath.Dir(path) + ":/usr/local/bin:/usr/bin:/bin",
		"HOME=" + home, "TMPDIR=" + home, "USER=student", "LANG=C.UTF-8", "PYTHONUTF8=1", "TZ=UTC",
	}
}

// pathsIn returns the files and folders that the values of some variables name by absolute paths.
func pathsIn(variables []string) (paths []string) {
	for _, variable := range variables {
		_, value, _ := strings.Cut(variable, "=")
		for _, path := range filepath.SplitList(value) {
			if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) && filepath.Clean(path) != "/" {
				paths = append(paths, filepath.Clean(path))
			}
		}
	}
	return paths
}
