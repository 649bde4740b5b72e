package program

import (
	_ "embed"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

//go:embed function.py
var adaptor string

// Function returns the command that makes a bot of a Python function.
func Function(file, name string) []string {
	python := "python3"
	if _, err := exec.LookPath(python); err != nil {
		python = "python" // its name on Windows
	}
	return []string{python, "-B", "-c", adaptor, file, name}
}

// ModulesBeside returns the Python files and packages that a file can import from its own folder.
func ModulesBeside(file string) []string {
	folder := os.DirFS(filepath.Dir(file))
	modules, _ := fs.Glob(folder, "*.py")
	packages, _ := fs.Glob(folder, "*/__init__.py")
	names := slices.Concat(modules, lists.Map(packages, filepath.Dir))
	return lists.Map(names, func(name string) string { return filepath.Join(filepath.Dir(file), name) })
}
