package wire

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLDFText(t *testing.T) {
	const text = "a=0:x=1:y\nb=1:-2\nc=3:0.1\nd=4:2.5\ne=5:4294967295\nf=7:1\ng=8:-3\nh=9:1152921504606846977\ni=13:z"
	list := LDF{
		Entry("a", "x=1:y"), Entry("b", int32(-2)), Entry("c", float32(0.1)), Entry("d", 2.5), Entry("e", ^uint32(0)),
		Entry("f", true), Entry("g", int64(-3)), Entry("h", IDBitStored|1), Entry("i", []byte("z")),
	}
	if got := list.String(); got != text {
		t.Errorf("got %q", got)
	}
	if got, err := ParseLDF(text + "\n"); err != nil || !cmp.Equal(got, list) {
		t.Errorf("got %#v, %v", got, err)
	}
	for text, want := range map[string]string{"a": "not key=type:value", "a=2:1": "LDF type", "a=1": "LDF type", "a=1:x": "not a value of type 1"} {
		_, err := ParseLDF(text)
		wantError(t, err, want)
	}
}

func TestLDFTextCannotGainAnEntry(t *testing.T) {
	if got := (LDF{Entry("name", "x\nadmin=7:1")}).String(); got != "name=0:x admin=7:1" {
		t.Errorf("got %q", got)
	}
}

func TestLDFLookup(t *testing.T) {
	first := LDF{Entry("a", int32(1))}
	second := first.With(Entry("a", int32(2))).With(Entry("b", true))
	if first.String() != "a=1:1" || second.String() != "a=1:2\nb=7:1" {
		t.Errorf("got %q and %q", first, second)
	}
	if value, ok := ValueOf[int32](second, "a"); value != 2 || !ok {
		t.Errorf("got %v, %v", value, ok)
	}
	if _, ok := ValueOf[string](second, "a"); ok || second.Get("A") != nil {
		t.Error("found a value of another type or key")
	}
}

func TestBagNames(t *testing.T) {
	if bag, ok := BagNamed("BRICKS_IN_BBB"); bag != 9 || !ok || BagAll.String() != "ALL" || Bag(-1).String() != "Bag(-1)" {
		t.Errorf("got %d, %v", bag, ok)
	}
}
