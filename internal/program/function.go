package program

import (
	_ "embed"
	"os/exec"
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
