package accounts

import (
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"
)

func TestOnlyTheHashedPasswordMatches(t *testing.T) {
	longest := strings.Repeat("é", 36)
	for _, password := range []string{"a", " two words ", strings.Repeat("x", MaxPassword), longest, RandomPassword()} {
		hash, err := HashPasswordAt(password, MinCost)
		if err != nil {
			t.Fatal(err)
		}
		if !Matches(hash, password, MinCost) || Matches(hash, password+"x", MinCost) || Matches(hash, "", MinCost) {
			t.Errorf("the hash of %q does not match it alone", password)
		}
	}
}

func TestAnUnusableHashMatchesNothing(t *testing.T) {
	for _, hash := range []string{"", "secret"} {
		if Matches(hash, hash, MinCost) {
			t.Errorf("%q matched itself", hash)
		}
	}
}

func TestHashPasswordUsesTheDefaultCost(t *testing.T) {
	hash, err := HashPassword("secret")
	if cost, _ := bcrypt.Cost([]byte(hash)); err != nil || cost != DefaultCost {
		t.Errorf("cost %d, error %v", cost, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	hash := func(password string) error {
		_, err := HashPasswordAt(password, MinCost)
		return err
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{hash(""), "empty"},
		{hash(strings.Repeat("x", 41)), "40 at most"},
		{hash(strings.Repeat("語", 25)), "72 at most"},
		{hash("secret\r"), "control"},
		{hash("\xff"), "UTF-8"},
		{CheckName(""), "empty"},
		{CheckName(strings.Repeat("x", 33)), "32 at most"},
		{CheckName(strings.Repeat("🧱", 17)), "32 at most"},
		{CheckName("ann "), "space"},
		{CheckName("a\x00b"), "control"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want a mention of %q", c.err, c.want)
		}
	}
	for _, name := range []string{"a", "Zoë 2", strings.Repeat("x", MaxName)} {
		if err := CheckName(name); err != nil {
			t.Error(err)
		}
	}
}

// The two should take the same time.
func BenchmarkRefusal(b *testing.B) {
	known, _ := HashPassword("secret")
	for name, hash := range map[string]string{"wrong password": known, "unknown account": ""} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Matches(hash, "guess", DefaultCost)
			}
		})
	}
}
