// Package pack reads the archives of a packed game client: the index, versions/primary.pki, and the
// .pk files that it points to. Both know a file only by the hash of its name.
//
// This package is not offered to other programs.
package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"brickyard/formats/internal/cursor"
	"brickyard/formats/sd0"
)

// Hash is what packs know a file by. The name is a path from the client's top folder, such as
// client/res/cdclient.fdb, in any case and with either slash.
func Hash(name string) uint32 {
	const polynomial = 0x04C11DB7 // CRC-32/MPEG-2, which hash/crc32 cannot do: it takes the top bit first
	sum := ^uint32(0)
	for _, r := range strings.ReplaceAll(name, "/", `\`) + "\x00\x00\x00\x00" {
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		sum ^= uint32(r) << 24 // as Latin-1
		for range 8 {
			sum = sum<<1 ^ sum>>31*polynomial
		}
	}
	return sum
}

const treeLinksSize = 8

// Index gives the path of the pack, from the client's top folder, for each name hash.
type Index map[uint32]string

// ReadIndex reads a .pki file.
func ReadIndex(file []byte) (Index, error) {
	const version, entrySize = 3, 20
	c := cursor.New(file)
	if found := c.U32(); found != version {
		c.Fail("the pack index has version %d, not %d", found, version)
	}
	packs := make([]string, c.Count(4))
	for i := range packs {
		packs[i] = c.Str32()
	}
	index := Index{}
	for range c.Count(entrySize) {
		hash := c.U32()
		c.Skip(treeLinksSize)
		number := c.U32()
		c.Skip(4) // the pack says again whether the file is compressed
		if uint64(number) >= uint64(len(packs)) {
			return nil, fmt.Errorf("the pack index names pack %d of %d", number, len(packs))
		}
		index[hash] = packs[number]
	}
	return index, c.Err()
}

// Pack is an open .pk file. It is safe for concurrent use.
type Pack struct {
	file    io.ReaderAt
	size    int64
	entries map[uint32]entry
}

type entry struct {
	offset, size, storedSize uint32
	compressed               bool
}

const (
	signature   = "ndpk\x01\xff\x00"
	trailerSize = 8
	entrySize   = 100
	digestSize  = 36

	// MaxEntries is the most files in one pack.
	MaxEntries = 1 << 19
)

// Open reads a pack's directory.
func Open(file io.ReaderAt, size int64) (*Pack, error) {
	p := &Pack{file: file, size: size, entries: map[uint32]entry{}}
	if start, err := p.slice(0, int64(len(signature))); err != nil || string(start) != signature {
		return nil, errors.New("this is not a pack")
	}
	directory, err := p.number(size - trailerSize)
	if err != nil {
		return nil, err
	}
	count, err := p.number(directory)
	if err != nil {
		return nil, err
	}
	if count > MaxEntries {
		return nil, fmt.Errorf("the pack claims %d files; the limit is %d", count, MaxEntries)
	}
	entries, err := p.slice(directory+4, count*entrySize)
	if err != nil {
		return nil, err
	}
	c := cursor.New(entries)
	for range count {
		var e entry
		hash := c.U32()
		c.Skip(treeLinksSize)
		e.size = c.U32()
		c.Skip(digestSize)
		e.storedSize = c.U32()
		c.Skip(digestSize)
		e.offset = c.U32()
		if e.compressed = uint8(c.U32()) != 0; !e.compressed { // the flag's other bytes are noise
			e.storedSize = e.size
		}
		p.entries[hash] = e
	}
	return p, nil
}

// Read gives the file with a name hash, if it has at most limit bytes.
func (p *Pack) Read(hash uint32, limit int) ([]byte, error) {
	e, ok := p.entries[hash]
	if !ok {
		return nil, fs.ErrNotExist
	}
	if size := max(e.size, e.storedSize); int64(size) > int64(limit) {
		return nil, fmt.Errorf("the file has %d bytes; the limit is %d", size, limit)
	}
	data, err := p.slice(int64(e.offset), int64(e.storedSize))
	if err != nil || !e.compressed {
		return data, err
	}
	if data, err = sd0.Unpack(data, int(e.size)); err == nil && len(data) != int(e.size) {
		return nil, fmt.Errorf("the file unpacks to %d bytes, not %d", len(data), e.size)
	}
	return data, err
}

func (p *Pack) number(offset int64) (int64, error) {
	data, err := p.slice(offset, 4)
	return int64(cursor.New(data).U32()), err
}

func (p *Pack) slice(offset, length int64) ([]byte, error) {
	if offset < 0 || offset+length > p.size {
		return nil, fmt.Errorf("the pack is cut off: it has %d bytes, and %d are wanted from byte %d", p.size, length, offset)
	}
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(p.file, offset, length), data)
	return data, err
}
