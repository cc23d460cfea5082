package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/internal/testenv"
)

// A vector is a packet that other people recorded, with the values that they read from it.
type vector struct {
	File, Name, Prefix, Component string
	Construction                  bool
	Bits                          uint32
	Junk                          [][2]int
	Fields                        map[string]any
	data                          []byte
}

func (v vector) sender() Sender {
	if strings.HasPrefix(v.File, "client/") {
		return FromClient
	}
	return FromServer
}

func eachVector(t *testing.T, family string, check func(t *testing.T, v vector)) {
	folder := os.DirFS(testenv.Shared(t, "vectors", family))
	var index struct {
		Vectors []vector
		Files   map[string]vector
	}
	decoder := json.NewDecoder(bytes.NewReader(must(fs.ReadFile(folder, "index.json"))))
	decoder.UseNumber()
	if err := decoder.Decode(&index); err != nil {
		t.Fatal(err)
	}
	vectors := map[string]vector{}
	maps.Copy(vectors, index.Files)
	for _, v := range index.Vectors {
		vectors[v.File] = v
	}
	files := append(must(fs.Glob(folder, "*.bin")), must(fs.Glob(folder, "*/*.bin"))...)
	if len(files) == 0 || len(files) != len(vectors) {
		t.Fatalf("%d files, and %d in the index", len(files), len(vectors))
	}
	for _, file := range files {
		v := vectors[file]
		v.File, v.data = file, must(fs.ReadFile(folder, file))
		t.Run(file, func(t *testing.T) { check(t, v) })
	}
}

// checkEncodesBack checks both ways from a packet back to its bytes.
func checkEncodesBack(t *testing.T, v vector, packet []byte, m Message) {
	withoutJunk := func(packet []byte) []byte {
		packet = bytes.Clone(packet)
		for _, junk := range v.Junk {
			clear(packet[len(v.Prefix)/2+junk[0]:][:junk[1]])
		}
		return packet
	}
	for _, again := range [][]byte{encodeFrom(t, v.sender(), m), throughJSON(t, v.sender(), packet)} {
		if _, compressed := m.(*CreateCharacter); compressed {
			if diff := cmp.Diff(m, decode(t, v.sender(), again)); diff != "" {
				t.Error(diff)
			}
		} else if len(again) != len(packet) || !bytes.Equal(withoutJunk(again), withoutJunk(packet)) {
			t.Errorf("got  %x\nwant %x", again, packet)
		}
	}
}

func TestGameMessageVectors(t *testing.T) {
	eachVector(t, "messages", func(t *testing.T, v vector) {
		packet := append(unhex(map[Sender]string{FromClient: toServer, FromServer: toClient}[v.sender()]), v.data...)
		m := decode(t, v.sender(), packet)
		if TypeOf(m).Name != v.Name || len(TypeOf(m).Fields) != len(v.Fields)+1 {
			t.Fatalf("got %#v", m)
		}
		for _, field := range TypeOf(m).Fields[1:] { // here the index has our names exactly
			expect(t, field.Name, v.Fields[field.Name], reflect.ValueOf(m).Elem().FieldByIndex(field.Index))
		}
		checkEncodesBack(t, v, packet, m)
	})
}

func TestPacketVectors(t *testing.T) {
	eachVector(t, "packets", func(t *testing.T, v vector) {
		packet := append(unhex(v.Prefix), v.data...)
		m, err := Decode(v.sender(), packet)
		if unknown := (*UnknownError)(nil); errors.As(err, &unknown) && filepath.Base(v.File) == "GameMessage.bin" {
			expect(t, "id", v.Fields["message_id"], reflect.ValueOf(unknown.ID))
			expect(t, "subject", v.Fields["object_id"], reflect.ValueOf(unknown.Subject))
			if again := throughJSON(t, v.sender(), packet); !bytes.Equal(again, packet) {
				t.Errorf("got %x", again)
			}
			return
		} else if err != nil {
			t.Fatal(err)
		}
		switch m := m.(type) {
		case *CreateCharacter: // its other fields repeat entries
			v.Fields = map[string]any{"data": v.Fields["ldf"]}
		case *ChatMessage, *PrivateChatMessage: // the count is checked with the bytes
			delete(v.Fields, "count")
		case enveloped:
			expect(t, "id", v.Fields["message_id"], reflect.ValueOf(TypeOf(m.(Message)).ID))
			delete(v.Fields, "message_id")
		}
		expect(t, TypeOf(m).Name, v.Fields, reflect.ValueOf(m))
		checkEncodesBack(t, v, packet, m)
	})
}

func TestReplicaVectors(t *testing.T) {
	eachVector(t, "replica", func(t *testing.T, v vector) {
		if v.Component == "" {
			m := decode(t, FromServer, v.data)
			expect(t, TypeOf(m).Name, v.Fields, reflect.ValueOf(m))
			checkEncodesBack(t, v, v.data, m)
			return
		}
		var list Components
		slot := fieldFor(reflect.ValueOf(&list).Elem(), v.Component)
		slot.Set(reflect.New(slot.Type().Elem()))
		read, err := readBack(list, Bits{v.data, v.Bits}, v.Construction)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := readBack(list, Bits{v.data, v.Bits - 1}, v.Construction); err == nil {
			t.Errorf("read fewer than %d bits", v.Bits)
		}
		expect(t, v.Component, v.Fields, fieldFor(reflect.ValueOf(read), v.Component))

		raw := rawOf(t, read, v.Construction)
		if compressed := read.Inventory != nil || read.Script != nil; compressed {
			if again, err := readBack(list, raw, v.Construction); err != nil || !cmp.Equal(again, read) {
				t.Errorf("got %+v, %v", again, err)
			}
		} else if raw.Length-v.Bits >= 8 || !bytes.Equal(raw.Data[:len(v.data)], v.data) {
			t.Errorf("got  %x\nwant %x", raw.Data, v.data)
		}
	})
}

// ourNames has our candidates for each name in the indexes that differs by more than case and underscores.
var ourNames = map[string]string{
	"age_ms": "age", "assembly_id": "buildID", "buff_id": "id", "cancel_flags": "cancelOn",
	"character_id": "id", "client_os": "os", "clone_id": "clone", "editor_enabled": "editor", "fdb_checksum": "checksum",
	"frame": "movement", "info": "state assembly", "instance_id": "instance", "inventory": "bag", "item_id": "id",
	"locale_id": "locale", "map_id": "map", "memory_stats": "memoryReport", "message": "text",
	"network_vars": "variables", "object_id": "subject", "resource_type": "kind", "result": "reason",
	"rotation_wxyz": "rotation", "sd0": "lxfml", "source_id": "source", "source_item_id": "sourceItem",
	"special_animation": "animated", "trial_seconds_left": "trialTimeLeft", "ug_id": "modelID", "wait_ms": "wait",
}

// fieldFor finds the field that an index means by key: in the record, or in the records that it holds.
func fieldFor(record reflect.Value, key string) reflect.Value {
	names := append(strings.Fields(strings.ToLower(ourNames[key])), strings.ReplaceAll(key, "_", ""))
	for queue := []reflect.Value{record}; len(queue) > 0; queue = queue[1:] {
		for _, field := range Fields(queue[0].Type()) {
			value := queue[0].FieldByIndex(field.Index)
			if slices.Contains(names, strings.ToLower(field.Name)) {
				return value
			}
			if value.Kind() == reflect.Struct {
				queue = append(queue, value)
			}
		}
	}
	return reflect.Value{}
}

// expect compares a value in an index with ours.
func expect(t *testing.T, path string, want any, got reflect.Value) {
	t.Helper()
	if !got.IsValid() {
		t.Errorf("%s is missing", path)
		return
	}
	if want == nil {
		if !got.IsNil() {
			t.Errorf("%s: got %v, want it absent", path, got)
		}
		return
	}
	if got = reflect.Indirect(got); !got.IsValid() {
		t.Errorf("%s is absent", path)
		return
	}
	switch value := got.Interface().(type) {
	case AMF3:
		if diff := cmp.Diff(want, plainAMF3(value)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
		return
	case LDF:
		expectLDF(t, path, want.(map[string]any), value)
		return
	case []byte:
		got = reflect.ValueOf(showBytes(value))
	case float32:
		want = float32(must(strconv.ParseFloat(fmt.Sprint(want), 32)))
	case Bag:
		got = reflect.ValueOf(int32(value))
	}
	switch want := want.(type) {
	case map[string]any:
		for key, member := range want {
			// Outside game messages the indexes put w last, unless the name says otherwise.
			if list, ok := member.([]any); ok && key == "rotation" {
				member = slices.Concat(list[3:], list[:3])
			}
			expect(t, path+"."+key, member, fieldFor(got, key))
		}
	case []any:
		expectList(t, path, want, got)
	default:
		if fmt.Sprint(want) != fmt.Sprint(got) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

// expectList also takes a record's fields as a list, and an array that ends in surplus zeros.
func expectList(t *testing.T, path string, want []any, got reflect.Value) {
	t.Helper()
	var items []reflect.Value
	for _, field := range Fields(got.Type()) {
		items = append(items, got.FieldByIndex(field.Index))
	}
	for i := 0; got.Kind() != reflect.Struct && i < got.Len(); i++ {
		if i < len(want) || got.Kind() == reflect.Slice || !got.Index(i).IsZero() {
			items = append(items, got.Index(i))
		}
	}
	if len(items) != len(want) {
		t.Fatalf("%s: got %v, want %v", path, got, want)
	}
	for i, item := range items {
		expect(t, fmt.Sprintf("%s[%d]", path, i), want[i], item)
	}
}

func expectLDF(t *testing.T, path string, want map[string]any, got LDF) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %v, want %v", path, got, want)
	}
	for _, entry := range got {
		typed, _ := want[entry.Key].(map[string]any)
		expect(t, path+"."+entry.Key, typed["type"], reflect.ValueOf(entry.Type()))
		if data, ok := entry.Value.([]byte); ok {
			entry.Value = string(data)
		}
		expect(t, path+"."+entry.Key, typed["value"], reflect.ValueOf(entry.Value))
	}
}

func plainAMF3(v AMF3) any {
	switch {
	case v.Kind == AMF3Double:
		return json.Number(fmt.Sprint(v.Double))
	case v.Kind != AMF3Array:
		return showAMF3(v)
	case v.Pairs == nil:
		var items []any
		for _, item := range v.Items {
			items = append(items, plainAMF3(item))
		}
		return items
	}
	members := map[string]any{}
	for _, pair := range v.Pairs {
		members[pair.Key] = plainAMF3(v.Get(pair.Key))
	}
	return members
}
