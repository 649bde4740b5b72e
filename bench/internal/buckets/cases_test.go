package buckets

import (
	"strings"
	"testing"
)

func FuzzCases(f *testing.F) {
	for _, separator := range []string{",", ";", "\t", " ", `","`, "，"} {
		f.Add("A title\n# mine\n" + strings.ReplaceAll("one,two,goal,start\n3,5,1,one\n9223372036854775807,2,7,two\n", ",", separator))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cases, err := parseCases("file", text, func(string) {}); err == nil && cases.Validate() != nil {
			t.Errorf("the file was accepted, but %v", cases.Validate())
		}
	})
}
