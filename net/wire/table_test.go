package wire

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func typesWithBytes() []*Type {
	return slices.DeleteFunc(Types(), func(typ *Type) bool { return typ.Kind == KindPlan })
}

// eachSample runs check on random messages of every type, from each of its senders.
func eachSample(t *testing.T, samples uint64, check func(t *testing.T, from Sender, m Message, packet []byte)) {
	for _, typ := range typesWithBytes() {
		t.Run(typ.Name, func(t *testing.T) {
			for seed := range samples {
				for _, from := range senders(typ) {
					m := newMaker(seed).message(typ)
					check(t, from, m, encodeFrom(t, from, m))
				}
				if t.Failed() {
					t.Fatalf("seed %d", seed)
				}
			}
		})
	}
}

func encodeFrom(t testing.TB, from Sender, m Message) []byte {
	t.Helper()
	packet, err := EncodeFrom(from, m)
	if err != nil {
		t.Fatal(err)
	}
	return packet
}

func decode(t testing.TB, from Sender, packet []byte) Message {
	t.Helper()
	m, err := Decode(from, packet)
	if err != nil {
		t.Fatalf("%v in %x", err, packet)
	}
	return m
}

// throughJSON is what the commands "wire decode" and "wire encode" do to a packet.
func throughJSON(t testing.TB, from Sender, packet []byte) []byte {
	t.Helper()
	text, err := PacketToJSON(from, packet)
	if err != nil {
		t.Fatal(err)
	}
	again, err := PacketFromJSON(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return again
}

func TestIDsArePinned(t *testing.T) {
	var lines []string
	for _, typ := range typesWithBytes() {
		id := fmt.Sprintf("%d/%d", typ.Service, typ.ID)
		switch {
		case typ.Kind == KindGameMessage:
			id = fmt.Sprint(typ.ID)
		case typ.Kind == KindReplica:
			id = fmt.Sprintf("%#x", typ.ID)
		case typ.Routed:
			id = "routed:" + id
		}
		lines = append(lines, fmt.Sprint(typ.Name, " ", id, " ", typ.From))
		if Lookup(typ.Name) != typ || TypeOf(typ.New()) != typ {
			t.Errorf("%s is not found by its name and its value", typ.Name)
		}
	}
	pinned, err := os.ReadFile("testdata/ids.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.FieldsFunc(string(pinned), func(r rune) bool { return r == '\r' || r == '\n' })
	if diff := cmp.Diff(want, lines); diff != "" {
		t.Error(diff)
	}
}

func TestBytesRoundTrip(t *testing.T) {
	eachSample(t, 24, func(t *testing.T, from Sender, m Message, packet []byte) {
		decoded := decode(t, from, packet)
		clear(packet) // the message must not share it
		if diff := cmp.Diff(m, decoded, sameBits); diff != "" {
			t.Error(diff)
		}
	})
}

func TestJSONRoundTrip(t *testing.T) {
	eachSample(t, 6, func(t *testing.T, from Sender, m Message, packet []byte) {
		if again := throughJSON(t, from, packet); !bytes.Equal(again, packet) {
			t.Errorf("%x became %x", packet, again)
		}
		text, err := ToJSON(m)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := FromJSON(text)
		if err != nil {
			t.Fatal(err)
		}
		if again := encodeFrom(t, from, parsed); !bytes.Equal(again, packet) {
			t.Errorf("%x became %x by way of %s", packet, again, text)
		}
	})
}

// openEnded reports whether a message ends in a part that any length satisfies.
func openEnded(m Message) bool {
	switch m := m.(type) {
	case *Validation, *Mail, *MailResponse, *CheatReport, *TrialRefresh, *Serialization:
		return true
	case *Construction:
		return m.LOT != PlayerLOT && m.Components == Components{}
	}
	return false
}

func TestEveryTruncationIsRefused(t *testing.T) {
	eachSample(t, 3, func(t *testing.T, from Sender, _ Message, packet []byte) {
		for length := range packet {
			m, err := Decode(from, packet[:length:length])
			if err == nil && openEnded(m) && bytes.Equal(encodeFrom(t, from, m), packet[:length]) {
				continue
			}
			if !errors.Is(err, ErrTruncated) {
				t.Fatalf("%d bytes of %d: got %v", length, len(packet), err)
			}
		}
	})
}

func TestOnlyClientsMaySendSurplus(t *testing.T) {
	eachSample(t, 2, func(t *testing.T, from Sender, m Message, packet []byte) {
		if openEnded(m) || TypeOf(m).Kind == KindReplica {
			return
		}
		packet = append(packet, 1, 2, 3)
		decoded, err := Decode(from, packet)
		if from == FromServer {
			wantError(t, err, "3 bytes are left over")
		} else if !cmp.Equal(m, decoded, sameBits) || !bytes.Equal(throughJSON(t, from, packet), packet) {
			t.Errorf("surplus changed the message: %v", err)
		}
	})
}

func allocatedBy(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Setting five bytes to ones makes a huge number of any count that begins in the first, at whatever bit.
func TestNoAllocationByClaimedLength(t *testing.T) {
	eachSample(t, 2, func(t *testing.T, from Sender, _ Message, packet []byte) {
		damaged := bytes.Clone(packet)
		allocated := allocatedBy(func() {
			for at := range packet {
				copy(damaged, packet)
				copy(damaged[at:], "\xff\xff\xff\xff\xff")
				_, _ = Decode(from, damaged) // some of these are valid
			}
		})
		if allocated > uint64(len(packet))*16<<10 {
			t.Errorf("%d damaged packets allocated %d bytes", len(packet), allocated)
		}
	})
}

func TestComponentsRoundTripInAnyMix(t *testing.T) {
	for seed := range uint64(400) {
		g := newMaker(seed)
		g.construction = seed%2 == 0
		var components Components
		for _, field := range reflect.ValueOf(&components).Elem().Fields() {
			if g.IntN(2) == 0 {
				field.Set(reflect.New(field.Type().Elem()))
			}
		}
		g.record(reflect.ValueOf(&components).Elem())
		read, err := readBack(components.Unchanged(), rawOf(t, components, g.construction), g.construction)
		if diff := cmp.Diff(components, read, sameBits); err != nil || diff != "" {
			t.Fatalf("seed %d: %v %s", seed, err, diff)
		}
	}
}

// rawOf is the bits that components take in a packet, followed by the packet's padding.
func rawOf(t *testing.T, components Components, construction bool) Bits {
	if construction {
		return decode(t, FromServer, encodeFrom(t, FromServer, &Construction{Components: components})).(*Construction).Raw
	}
	return decode(t, FromServer, encodeFrom(t, FromServer, &Serialization{Components: components})).(*Serialization).Raw
}

func readBack(list Components, raw Bits, construction bool) (Components, error) {
	if construction {
		return (&Construction{Raw: raw}).ReadComponents(list)
	}
	return (&Serialization{Raw: raw}).ReadComponents(&Construction{Components: list})
}

func TestSchema(t *testing.T) {
	var described []string
	for _, name := range []string{"UpdateModelFromClient", "ServerHandshake", "Destruction"} {
		for _, field := range Lookup(name).Fields {
			described = append(described, fmt.Sprint(field.Name, field.Index, field.Go, field.Optional))
		}
	}
	want := []string{
		"subject[0 0] wire.ObjectID false", "modelID[1] wire.ObjectID false", "position[2] wire.Vec3 false",
		"rotation[3] wire.Quat true", "version[1] uint32 false", "service[3] wire.Service false", "networkID[1] uint16 false",
	}
	if diff := cmp.Diff(want, described); diff != "" {
		t.Error(diff)
	}
	for _, other := range []any{0, AMF3{}, LDFEntry{}, Type{}, bytes.Buffer{}} {
		if fields := Fields(reflect.TypeOf(other)); fields != nil {
			t.Errorf("%T has fields %v", other, fields)
		}
	}
	if len(Fields(reflect.TypeFor[*Frame]())) != 7 || New[Frame]().Rotation != Identity {
		t.Error("a record lacks its fields or its defaults")
	}
}

func TestDeclaredGMLevel(t *testing.T) {
	for _, kind := range Types() {
		if want := map[string]uint8{"PropertyModerationAction": 5}[kind.Name]; kind.GMLevel != want {
			t.Errorf("%s needs level %d, want %d", kind.Name, kind.GMLevel, want)
		}
	}
}
