package paired

import (
	"strings"
	"testing"
)

func TestThresholds(t *testing.T) {
	for items, want := range map[string]string{
		"25": "over 25% more time or memory", "time=25 memory=off": "over 25% more time", "TIME=Off": "over 10% more memory",
		"5% memory=2.5%": "over 5% more time or 2.5% more memory",
		"cpu=5":          "no figure", "time=": "percentage", "time=-1": "percentage", "inf": "percentage", "=5": "no figure",
	} {
		thresholds, got := Thresholds{10, 10}, ""
		for item := range strings.FieldsSeq(items) {
			if err := thresholds.Set(item); err != nil {
				got = err.Error()
			}
		}
		if got == "" && thresholds.Excess() != want || got != "" && !strings.Contains(got, want) {
			t.Errorf("%s: %s%s, want %s", items, got, thresholds.Excess(), want)
		}
	}
}
