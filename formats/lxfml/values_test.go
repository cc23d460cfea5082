package lxfml

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func checkPlainNumber(t *testing.T, text string) (taken bool) {
	t.Helper()
	got, length := plainNumber([]byte(text))
	if length == 0 {
		return false
	}
	if want, err := strconv.ParseFloat(text[:length], 32); err != nil || math.Float32bits(got) != math.Float32bits(float32(want)) {
		t.Fatalf("%q: got %v, strconv %v, %v", text, got, want, err)
	}
	return true
}

func TestPlainNumberRoundsAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		number := 1 + random.Float32()*999
		if text := string(asTheClient(nil, -number)); !checkPlainNumber(t, text) {
			t.Fatalf("%s took the slow way", text)
		}
		halfway := (float64(number) + float64(math.Nextafter32(number, 1e9))) / 2
		checkPlainNumber(t, strconv.FormatFloat(halfway, 'f', 10+random.IntN(9), 64))
	}
}

func FuzzPlainNumber(f *testing.F) {
	for _, seed := range []string{"-0", "-", ".", "1.", ".5,2", "1.2.3", "1-2", "16777217", "18446744073709551617", "1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkPlainNumber(t, text) })
}
