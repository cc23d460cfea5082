package pack_test

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"testing"

	"brickyard/formats/pack"
	"brickyard/internal/gamefiles/fakeclient"
)

const (
	indexFile = "versions/primary.pki"
	mapsPack  = "client/res/pack/maps.pk"
)

func TestHashIgnoresCaseAndSlash(t *testing.T) {
	for _, name := range []string{`client\res\cdclient.fdb`, "Client/RES/CDClient.fdb"} {
		if got := pack.Hash(name); got != 0xDEFCA9E5 {
			t.Errorf("%s gives %#x", name, got)
		}
	}
}

func TestEveryFileIsFoundThroughTheIndex(t *testing.T) {
	client := fakeclient.Sample()
	client.Files["long.txt"] = bytes.Repeat([]byte("several chunks "), 50_000)
	client.Files["empty.txt"] = []byte{}
	files := client.Packs()
	index, err := pack.ReadIndex(files[indexFile])
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range client.Files {
		hash := pack.Hash("client/res/" + name)
		file := files[strings.ReplaceAll(index[hash], `\`, "/")]
		p, err := pack.Open(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			t.Fatal(name, err)
		}
		if got, err := p.Read(hash, len(want)+100); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %d bytes of %d, %v", name, len(got), len(want), err)
		}
		if _, err := p.Read(hash, len(want)-1); err == nil {
			t.Errorf("%s is read past the limit", name)
		}
		if _, err := p.Read(1, 100); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an unknown hash gives %v", err)
		}
	}
}

func TestFilesThatAreCutOffAreRefused(t *testing.T) {
	files := fakeclient.Sample().Packs()
	for size := range len(files[indexFile]) {
		if _, err := pack.ReadIndex(files[indexFile][:size]); err == nil {
			t.Fatalf("%d bytes of the index are accepted", size)
		}
	}
	if _, err := pack.Open(bytes.NewReader(files[mapsPack]), 200); err == nil {
		t.Error("200 bytes of a pack are accepted")
	}
}

func FuzzPack(f *testing.F) {
	files := fakeclient.Sample().Packs()
	f.Add(files[indexFile])
	f.Add(files[mapsPack])
	f.Fuzz(func(t *testing.T, file []byte) {
		const limit = 1 << 16
		if index, _ := pack.ReadIndex(file); len(index) > len(file)/20 {
			t.Errorf("%d entries in %d bytes", len(index), len(file))
		}
		if p, err := pack.Open(bytes.NewReader(file), int64(len(file))); err == nil {
			for _, name := range []string{fakeclient.ZoneFile, fakeclient.SceneFile} {
				if data, _ := p.Read(pack.Hash("client/res/"+name), limit); len(data) > limit {
					t.Errorf("read %d bytes", len(data))
				}
			}
		}
	})
}
