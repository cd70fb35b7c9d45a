package words

import "testing"

func TestHoldsGoesByWholeWords(t *testing.T) {
	for _, c := range []struct {
		text, phrase string
		want         bool
	}{
		{"Open the Café-Bar menu.", "cafe bar", true},
		{"Unsaved changes", "saved", false},
		{"Ana Maria Lima", "Ana Lima", false},
		{"Total: 12", "", false},
		{"…", "?", false},
	} {
		if got := Holds(c.text, c.phrase); got != c.want {
			t.Errorf("Holds(%q, %q) = %t", c.text, c.phrase, got)
		}
	}
}
