package sd0_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/internal/testenv"
)

const header = "sd0\x01\xff"

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func frame(chunks ...[]byte) []byte {
	stream := []byte(header)
	for _, chunk := range chunks {
		stream = append(binary.LittleEndian.AppendUint32(stream, uint32(len(chunk))), chunk...)
	}
	return stream
}

// chunksOf reads a stream with the standard library alone.
func chunksOf(t testing.TB, stream []byte) (chunks [][]byte) {
	t.Helper()
	for body := stream[len(header):]; len(body) > 0; {
		end := 4 + binary.LittleEndian.Uint32(body)
		r, err := zlib.NewReader(bytes.NewReader(body[4:end]))
		if err != nil {
			t.Fatal(err)
		}
		chunk, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		chunks, body = append(chunks, chunk), body[end:]
	}
	return chunks
}

func TestPackWritesFullChunksThatOthersCanRead(t *testing.T) {
	noise := make([]byte, 2*sd0.ChunkSize+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, size := range []int{0, 1, sd0.ChunkSize - 1, sd0.ChunkSize, sd0.ChunkSize + 1, len(noise)} {
		data := noise[:size]
		stream := sd0.Pack(data)
		if !sd0.Is(stream) || sd0.IsEmpty(stream) != (size == 0) {
			t.Errorf("%d bytes: Is = %v, IsEmpty = %v", size, sd0.Is(stream), sd0.IsEmpty(stream))
		}
		if !slices.EqualFunc(chunksOf(t, stream), slices.Collect(slices.Chunk(data, sd0.ChunkSize)), bytes.Equal) {
			t.Errorf("%d bytes: the chunks differ from the data", size)
		}
		if back, err := sd0.Unpack(stream, size); err != nil || !bytes.Equal(back, data) {
			t.Errorf("%d bytes: got %d back, error %v", size, len(back), err)
		}
	}
}

func TestUnpackTakesShortChunksAnywhere(t *testing.T) {
	got, err := sd0.Unpack(frame(deflate([]byte("a\xc3")), deflate(nil), deflate([]byte("\xa9b"))), 4)
	if err != nil || string(got) != "aéb" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnpackNamesWhatIsWrong(t *testing.T) {
	good := deflate([]byte("twelve bytes"))
	wrongSum := slices.Clone(good)
	wrongSum[len(wrongSum)-1]++
	for cause, stream := range map[string][]byte{
		"sd0 header":                       []byte("sd0\x01"),
		"cut off in the length of chunk 2": append(frame(good), 1, 0),
		"chunk 1 is cut off":               []byte(header + "\xff\xff\xff\xff"),
		"chunk 2: zlib: invalid header":    frame(good, []byte("not zlib")),
		"invalid checksum":                 frame(wrongSum),
		"chunk 1: unexpected EOF":          frame(good[:len(good)-2]),
		"chunk 2: unexpected EOF":          frame(good, nil),
		"1 bytes follow":                   frame(append(slices.Clone(good), 0)),
		"more than 262144":                 frame(deflate(make([]byte, sd0.ChunkSize+1))),
	} {
		if _, err := sd0.Unpack(stream, 1<<20); !errors.Is(err, sd0.ErrDamaged) || !strings.Contains(err.Error(), cause) {
			t.Errorf("want damaged: %s; got %v", cause, err)
		}
		if got, err := sd0.Unpack(frame(good), 12); err != nil || string(got) != "twelve bytes" {
			t.Errorf("a good stream after %q: %q, %v", cause, got, err)
		}
	}
	if _, err := sd0.Unpack(frame(good, good), 23); !errors.Is(err, sd0.ErrTooLarge) {
		t.Errorf("one byte past the limit: %v", err)
	}
}

func TestUnpackStopsAtTheLimit(t *testing.T) {
	gigabyte := frame(slices.Repeat([][]byte{deflate(make([]byte, sd0.ChunkSize))}, 4096)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := sd0.Unpack(gigabyte, 1<<20)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, sd0.ErrTooLarge) || used > 4<<20 {
		t.Errorf("error %v after allocating %d bytes", err, used)
	}
}

func TestTheClientsOwnStreams(t *testing.T) {
	for _, name := range []string{"BBBSaveRequest.bin", "SetBBBAutosave.bin"} {
		message, err := os.ReadFile(testenv.Shared(t, "vectors", "messages", "client", name))
		if err != nil {
			t.Fatal(err)
		}
		start := bytes.Index(message, []byte(header))
		stream := message[start:][:binary.LittleEndian.Uint32(message[start-4:])]
		xml, err := sd0.Unpack(stream, 1<<20)
		if err != nil || !bytes.Equal(xml, chunksOf(t, stream)[0]) || !bytes.HasSuffix(xml, []byte("</LXFML>\r\n")) {
			t.Errorf("%s: got %q, %v", name, xml, err)
		}
	}
}

func TestPackIsWithinAnEighthOfZlibLevel6(t *testing.T) {
	documents := map[string][]byte{
		"one brick":    lxfml.Towers(lxfml.TowerSpec{Bricks: 1}),
		"ten bricks":   lxfml.Towers(lxfml.TowerSpec{Bricks: 10}),
		"3,000 bricks": lxfml.Towers(lxfml.TowerSpec{Bricks: 3000}),
	}
	for _, name := range []string{"birdhouse.lxf", "colorcatchernxtmotors.lxf", "test.lxfml"} {
		file, err := os.ReadFile(testenv.Shared(t, "models", name))
		if err != nil {
			t.Fatal(err)
		}
		if documents[name], _, err = lxfml.Open(file); err != nil {
			t.Fatal(err)
		}
	}
	for name, xml := range documents {
		usual := len(header)
		for chunk := range slices.Chunk(xml, sd0.ChunkSize) {
			usual += 4 + len(deflate(chunk))
		}
		if ours := len(sd0.Pack(xml)); ours > usual+usual/8 {
			t.Errorf("%s: %d bytes against %d", name, ours, usual)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte(header))
	f.Add(frame(deflate([]byte("one")), deflate(make([]byte, 5000))))
	f.Fuzz(func(t *testing.T, input []byte) {
		const limit = 4096
		data, err := sd0.Unpack(input, limit)
		switch {
		case err != nil && !errors.Is(err, sd0.ErrDamaged) && !errors.Is(err, sd0.ErrTooLarge):
			t.Fatalf("an error of no kind: %v", err)
		case err == nil && (len(data) > limit || !bytes.Equal(data, bytes.Join(chunksOf(t, input), nil))):
			t.Fatalf("misread as %q", data)
		}
		if back, err := sd0.Unpack(sd0.Pack(input), len(input)); err != nil || !bytes.Equal(back, input) {
			t.Fatalf("came back as %q, %v", back, err)
		}
	})
}

func BenchmarkPackOneBrick(b *testing.B) {
	xml := lxfml.Towers(lxfml.TowerSpec{Bricks: 1})
	for _, way := range []struct {
		name string
		pack func([]byte) []byte
	}{{"sd0", sd0.Pack}, {"baseline=fresh-zlib-writer", deflate}} {
		b.Run(way.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				way.pack(xml)
			}
		})
	}
}
