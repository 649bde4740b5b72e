package process

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

const (
	javaCompiler = "javac -encoding UTF-8 -proc:none -d"
	javaMachine  = "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -DONLINE_JUDGE=true " +
		"-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8" // whichever locales the system has
)

// java compiles a file with those that it is seen to use, or else with all that are no unit tests.
func java(p project, main string) Recipe {
	source := ReadHead(filepath.Join(p.dir, main))
	classes := p.output + "-classes"
	folders, resources := []string(nil), []string{classes}
	for _, name := range p.sources {
		dir := filepath.Dir(name)
		if own := packageOf(ReadHead(filepath.Join(p.dir, name))); own != "" {
			ownFolders := strings.ReplaceAll(own, ".", string(filepath.Separator))
			dir = filepath.Clean(strings.TrimSuffix(dir, ownFolders))
		}
		folders = lists.AppendNew(folders, dir)
		if filepath.Base(dir) == "java" { // as Maven and Gradle have it
			resources = lists.AppendNew(resources, filepath.Join(dir, "..", "resources"))
		}
	}
	list := func(paths []string) string { return strings.Join(paths, string(filepath.ListSeparator)) }
	class := strings.TrimPrefix(packageOf(source)+"."+mainClass(source, stem(main)), ".")
	r := Recipe{Run: append(strings.Fields(javaMachine), "-cp", list(resources), class)}
	command := append(strings.Fields(javaCompiler), classes, "-sourcepath", list(folders), asArgument(main))
	r.orBuild(command)
	r.orBuild(slices.Concat(command, lists.Map(lists.Where(p.sources, func(name string) bool {
		return name != main && stem(name) != "module-info" && !p.has(name, `import\s+(static\s+)?(org\.)?junit`)
	}), asArgument)))
	return r
}

// nameAfterClass renames a Java file after its public class, as the compiler wants, and returns its name.
func nameAfterClass(dir, name string) string {
	renamed := filepath.Join(filepath.Dir(name), publicClass(ReadHead(filepath.Join(dir, name)), stem(name))+".java")
	if _, err := os.Stat(filepath.Join(dir, renamed)); err == nil {
		return name
	}
	if err := os.Rename(filepath.Join(dir, name), filepath.Join(dir, renamed)); err != nil {
		return name
	}
	return renamed
}

var commentOrText = lazy.Regexp(`(?s:/\*.*?\*/)|//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'`)

// A class is one that a Java file declares outside all others.
type class struct {
	name              string
	isPublic, hasMain bool
}

func classesIn(source string) (classes []class) {
	depth := 0
	parts := regexp.MustCompile(
		`[{}]|(public\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\pL\w]+)|\bvoid\s+main\b`)
	for _, m := range parts.FindAllStringSubmatch(commentOrText().ReplaceAllString(source, " "), -1) {
		switch {
		case m[0] == "{":
			depth++
		case m[0] == "}":
			depth--
		case m[2] != "" && depth == 0:
			classes = append(classes, class{name: m[2], isPublic: m[1] != ""})
		case m[2] == "" && len(classes) > 0:
			classes[len(classes)-1].hasMain = true
		}
	}
	return classes
}

func firstClass(source, otherwise string, test func(class) bool) string {
	classes := classesIn(source)
	if i := slices.IndexFunc(classes, test); i >= 0 {
		return classes[i].name
	}
	return otherwise
}

func publicClass(source, otherwise string) string {
	return firstClass(source, otherwise, func(c class) bool { return c.isPublic })
}

func mainClass(source, otherwise string) string {
	return firstClass(source, firstClass(source, otherwise, func(c class) bool { return c.hasMain }),
		func(c class) bool { return c.hasMain && c.isPublic })
}

// packageOf returns the package of a Java file, or "".
func packageOf(source string) string {
	code := commentOrText().ReplaceAllString(source, " ")
	if m := regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)`).FindStringSubmatch(code); m != nil {
		return m[1]
	}
	return ""
}
