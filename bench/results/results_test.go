package results

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// sample returns a file of format 1, which must always open, whole.
func sample(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFormat1OpensWhole(t *testing.T) {
	doc, err := Decode([]byte(sample(t)))
	if err != nil {
		t.Fatal(err)
	}
	var again bytes.Buffer
	stored, _, _ := strings.Cut(sample(t), `"growth": [`) // the rest is worked out afresh
	if err := doc.Encode(&again); err != nil || !strings.HasPrefix(again.String(), stored) {
		t.Errorf("it does not come back the same: %v", err)
	}
	if _, err := Decode([]byte(strings.Replace(sample(t), `"kind"`, `"later": [1], "kind"`, 1))); err != nil {
		t.Errorf("an unknown field: %v", err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{`"format": 1`, `"format": 2`, "format 2, which is newer"},
		{`"format": 1`, `"other": 1`, "not a results document"},
		{`"status": "ok"`, `"status": "fine"`, "unknown status"},
		{`"total": `, `"total": 1`, "histogram gives"},
		{`"total": `, `"totl": `, "lacks its total"},
		{`"solved": `, `"solved": "many", "x": `, "solved"},
		{`"instances": `, `"instances": -`, "instances"},
		{`"wallNs": `, `"wallNs": -`, "negative"},
		{`"strategy": "random"`, `"strategy": "first"`, "twice"},
		{`"tree": "1 `, `"tree": "2 `, "out of place"},
		{`!;2 `, `;2 `, "do not add up"},
		{`"tree": "`, `"tree": "<script>`, "not a node"},
		{`"results": [`, `"results": [[`, "line"},
	} {
		if !strings.Contains(sample(t), c[0]) {
			t.Fatalf("the sample has no %s", c[0])
		}
		if _, err := Decode([]byte(strings.Replace(sample(t), c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v, want %q", c[1], err, c[2])
		}
	}
}

func TestCutKeepsWholeLevels(t *testing.T) {
	doc, _ := Decode([]byte(sample(t)))
	e := doc.Results[0]
	e.Detail.Tree, e.Detail.CutAt = e.Detail.Tree.Cut(8)
	if e.Detail.CutAt != 2 || len(e.Detail.Tree) > 8 || doc.Validate() != nil {
		t.Errorf("cut at %d: %v, %v", e.Detail.CutAt, e.Detail.Tree, doc.Validate())
	}
}
