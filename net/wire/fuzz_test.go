package wire

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// FuzzDecode checks that whatever decodes also encodes, and means the same afterwards.
func FuzzDecode(f *testing.F) {
	for _, typ := range typesWithBytes() {
		for _, from := range senders(typ) {
			f.Add(from == FromClient, encodeFrom(f, from, newMaker(1).message(typ)))
		}
	}
	f.Fuzz(func(t *testing.T, client bool, packet []byte) {
		from := map[bool]Sender{true: FromClient, false: FromServer}[client]
		m, err := Decode(from, packet)
		if err != nil {
			return
		}
		again := encodeFrom(t, from, m)
		if diff := cmp.Diff(m, decode(t, from, again), sameBits); diff != "" {
			t.Fatal(diff)
		}
		if shown := throughJSON(t, from, again); !bytes.Equal(shown, again) {
			t.Fatalf("%x became %x", again, shown)
		}
	})
}
