package outside

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// cutFunction splits "FILE.py:NAME", and checks that the file is there and has the name in it.
func cutFunction(spec string) ([]string, error) {
	at := strings.LastIndex(spec, ":")
	if at < 1 || !regexp.MustCompile(`^[\pL_][\pL\pN_]*$`).MatchString(spec[at+1:]) {
		return nil, errors.New("give the file and the function, as in solver.py:guess")
	}
	file, name := spec[:at], spec[at+1:]
	source, err := os.ReadFile(file)
	if err == nil && !regexp.MustCompile(`(^|[^\pL\pN_])`+name+`($|[^\pL\pN_])|import\s+\*`).Match(source) {
		err = fmt.Errorf("%s has no function %s", file, name)
	}
	return []string{file, name}, err
}

// adaptor makes a bot of a Python function.
//
//go:embed function.py
var adaptor string

// Command returns the words that start the program.
func (s Strategy) Command() []string {
	if s.Flag != Function {
		return s.Words
	}
	python := "python3"
	if _, err := exec.LookPath(python); err != nil {
		python = "python" // its name on Windows
	}
	return append([]string{python, "-B", "-c", adaptor}, s.Words...)
}
