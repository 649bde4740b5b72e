//go:build linux && !purego

package lab

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

// A job is what a CI service would run for one of the workflows, without anything from a repository's settings.
type job struct {
	variables map[string]string
	script    []string
}

func readWorkflow(t *testing.T, name string, into any) {
	t.Helper()
	text := labtest.Read(t, root(t), "docs", "workflows", name)
	if err := yaml.Unmarshal([]byte(text), into); err != nil || strings.Contains(text, "vars.") || strings.Contains(text, "secrets.") {
		t.Fatalf("%s does not parse, or needs what a fork lacks: %v", name, err)
	}
}

func githubJob(t *testing.T) job {
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct{ Steps []struct{ Run, If string } }
	}
	readWorkflow(t, "github.yml", &workflow)
	j := job{variables: workflow.Env}
	for _, step := range workflow.Jobs["gate"].Steps {
		if !strings.Contains(step.If, "!github.event.pull_request.head.repo.fork") {
			j.script = append(j.script, step.Run)
		}
	}
	return j
}

func gitlabJob(t *testing.T) job {
	var jobs map[string]struct {
		Variables map[string]string
		Script    []string
	}
	readWorkflow(t, "gitlab.yml", &jobs)
	return job{jobs["solver"].Variables, jobs["solver"].Script}
}

// The lab's stand-in has two versions. Only the first, which the workflow is to pin, runs the real lab.
const labWithTwoVersions = `git init -q $O/lab && cd $O/lab && mkdir -p cmd/puzzlelab && echo 'module lab' > go.mod
cat > cmd/puzzlelab/main.go <<END
package lab
import ("os"; "syscall")
func main() { syscall.Exec("$(command -v puzzlelab)", append(os.Args, "--length=2", "--threshold=off"), os.Environ()) }
END
git add -A && git commit -qm First && git rev-parse --short=12 HEAD > $O/pinned
echo 'package main; func main() {}' > cmd/puzzlelab/main.go && git commit -qam Second`

// The target branch has got better since the request's branch left it, and the merge undoes that.
const mergeThatUndoesAGain = `git branch -m target && git branch request && git rev-parse HEAD > $O/base
sed -i 's|candidates\[0\]|candidates[len(candidates) // 2]|' solver.py && git commit -qam Improve && git rev-parse HEAD > $O/target
git checkout -q request && echo '# A comment.' >> solver.py && git commit -qam Comment
git checkout -q --detach target && git merge -q --no-commit request && git checkout -q request -- solver.py && git commit -qm Merge`

func TestTheWorkflowsPinTheLabAndCompareWithTheTargetBranch(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	const gitlab = "export CI_MERGE_REQUEST_DIFF_BASE_SHA=$(cat $O/base) CI_MERGE_REQUEST_TARGET_BRANCH_SHA="
	for name, c := range map[string]struct {
		job
		service string
		code    int
		pattern string
	}{
		"GitHub, from a fork":    {githubJob(t), "export RUNNER_TEMP=$O GITHUB_STEP_SUMMARY=$O/summary", exitNegative, `fail .*\| total`},
		"GitLab, merged results": {gitlabJob(t), gitlab + "$(cat $O/target)", exitNegative, ""},
		"GitLab, the branch":     {gitlabJob(t), "git checkout -q request; " + gitlab, exitDone, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newSolver(t, "solver.py", labtest.Read(t, root(t), "scripts", "bots", "numberley.py"))
			p.do(labWithTwoVersions)
			p.do(mergeThatUndoesAGain)
			if len(c.variables["PUZZLELAB_GIT"]+c.variables["PUZZLELAB_COMMIT"]) > 0 {
				t.Error("the workflow has values of its own")
			}
			writeFile(t, p.dir+"/../job.sh", strings.Join(c.script, "\n"))
			run := c.service + "\nexport GOBIN=$O/bin PATH=$O/bin:$PATH TMPDIR=$O; bash -eo pipefail ../job.sh"
			output, err := p.shell(run)
			p.check("without its values", output, err, 1, "PUZZLELAB_GIT: fill it in")
			output, err = p.shell("export PUZZLELAB_GIT=$O/lab PUZZLELAB_COMMIT=$(cat $O/pinned)\n" + run)
			p.check(name, output, err, c.code, c.pattern)
			if c.pattern == "" && !strings.Contains(labtest.Read(t, p.dir, "verdict.xml"), "<testcase") {
				t.Error("the verdict is not in the artifact")
			}
		})
	}
}
