package gate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

func TestMarkdownFitsACommentOnGitHub(t *testing.T) {
	noise := "it crashed\n" + strings.Repeat(strings.Repeat("<*>", 66)+"\n", 12)
	for name, c := range map[string]struct {
		failures, notes int
		message         string
	}{
		"two noisy bots on 16 towers":  {32, 0, noise},
		"one failure after many notes": {1, 5000, "it crashed"},
		"one endless line":             {1, 0, "it crashed " + strings.Repeat("&", 1e5)},
	} {
		v := &Verdict{Summary: "FAIL: a regression."}
		for i := range c.notes {
			v.Findings = append(v.Findings, Finding{results.Key{Strategy: fmt.Sprint(i)}, Note, "total", "2", "1", "better"})
		}
		for range c.failures {
			v.Findings = append(v.Findings, Finding{results.Key{Strategy: "mine"}, Fail, "status", "ok", "crashed", c.message})
		}
		var text strings.Builder
		if err := v.WriteMarkdown(&text); err != nil || text.Len() > 65_000 {
			t.Errorf("%s: %d bytes: %v", name, text.Len(), err)
		}
		for _, want := range []string{"FAIL: a regression", "| fail | ", "it crashed", "shortened"} {
			if !strings.Contains(text.String(), want) {
				t.Errorf("%s: it lacks %q", name, want)
			}
		}
	}
}
