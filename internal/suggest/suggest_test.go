package suggest

import "testing"

func TestHint(t *testing.T) {
	known := []string{"reason", "localID", "models"}
	for name, want := range map[string]string{
		"localId": `; did you mean "localID"?`,
		"model":   `; did you mean "models"?`,
		"zzz":     "",
	} {
		if got := Hint(name, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", name, got, want)
		}
	}
}
