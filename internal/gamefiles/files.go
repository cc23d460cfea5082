package gamefiles

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"brickyard/formats/pack"
)

const (
	maxFileBytes     = 64 << 20
	maxDatabaseBytes = 256 << 20
)

// errAlreadyNamed keeps one lost pack from being named again for each file in it.
var errAlreadyNamed = errors.New("the pack that holds it cannot be read")

// files reads resources by their names below res. A loose file wins over a packed one.
type files struct {
	place
	index pack.Index
	miss  func(path, purpose string, err error)

	mu     sync.Mutex
	packs  map[string]*pack.Pack // nil for one that cannot be read
	opened []*os.File
	closed bool
}

func newFiles(at place, miss func(path, purpose string, err error)) *files {
	f := &files{place: at, miss: miss, packs: map[string]*pack.Pack{}}
	if at.layout == Packed {
		path := f.disk.find(f.top, indexName)
		data, err := readFile(path, maxFileBytes)
		if err == nil {
			f.index, err = pack.ReadIndex(data)
		}
		if err != nil {
			f.index = nil
			miss(path, "the index of the packs", err)
		}
	}
	return f
}

func hashOf(name string) uint32 { return pack.Hash("client/res/" + strings.Join(segments(name), "/")) }

// describe is the path at which a resource would be if it were loose.
func (f *files) describe(name string) string {
	return f.res + string(filepath.Separator) + strings.Join(segments(name), string(filepath.Separator))
}

func (f *files) has(name string) bool {
	return f.disk.find(f.res, name) != "" || f.index[hashOf(name)] != ""
}

func (f *files) read(name string, limit int) ([]byte, error) {
	if path := f.disk.find(f.res, name); path != "" || f.layout != Packed {
		return readFile(path, limit)
	}
	if f.index == nil {
		return nil, errAlreadyNamed
	}
	packName, ok := f.index[hashOf(name)]
	if !ok {
		return nil, fs.ErrNotExist
	}
	archive, err := f.pack(packName, name)
	if err != nil {
		return nil, err
	}
	return archive.Read(hashOf(name), limit)
}

func (f *files) pack(name, wanted string) (*pack.Pack, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, fs.ErrClosed
	}
	archive, tried := f.packs[name]
	if !tried {
		var err error
		if archive, err = f.openPack(name); err != nil {
			f.miss(filepath.Join(f.top, filepath.Join(segments(name)...)), wanted+" and the other files in that pack", err)
		}
		f.packs[name] = archive
	}
	if archive == nil {
		return nil, errAlreadyNamed
	}
	return archive, nil
}

func (f *files) openPack(name string) (*pack.Pack, error) {
	path := f.disk.find(f.top, name)
	if inRes, ok := strings.CutPrefix(fold(name), "client/res/"); ok { // the client folder may have been renamed
		path = f.disk.find(f.res, inRes)
	}
	size, err := regularSize(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f.opened = append(f.opened, file)
	return pack.Open(file, size)
}

func (f *files) close() (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, file := range f.opened {
		err = errors.Join(err, file.Close())
	}
	f.opened, f.closed = nil, true
	return err
}
