package wire

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"
)

// maxInflatedLDF is what all the compressed blocks of one packet may inflate to.
const maxInflatedLDF = 16 << 20

// ldfBlock reads a plain or a compressed block. It writes a plain one, which the client takes as well.
func (c *coder) ldfBlock(list *LDF) {
	if !c.reading {
		entries := coder{buf: make([]byte, 0, 256)}
		entries.number(1, 0)
		entries.ldfEntries(list)
		c.adopt(&entries)
		c.length(32, len(entries.buf))
		c.raw(entries.buf)
		return
	}
	block := coder{buf: c.view(c.length(32, 0)), reading: true, inflated: c.inflated}
	if block.number(1, 0) != 0 {
		block.inflate()
	}
	block.ldfEntries(list)
	if block.remaining() > 0 {
		block.fail("%d bytes are left over in the block", block.remaining()/8)
	}
	c.inflated = block.inflated
	c.adopt(&block)
}

func (c *coder) adopt(inner *coder) {
	if c.err == nil {
		c.err = inner.err
	}
}

// inflate replaces the coder's input with what the rest of a compressed block holds.
func (c *coder) inflate() {
	size := c.length(32, 0)
	packed := c.view(c.length(32, 0))
	if size > maxInflatedLDF-c.inflated {
		c.fail("the block claims %d bytes, and a packet's blocks may hold %d", size, maxInflatedLDF)
	}
	if c.err != nil {
		return
	}
	var plain []byte
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(reader, int64(size)+1))
	}
	if err != nil {
		c.fail("the block does not inflate: %w", err)
	} else if len(plain) != size {
		c.fail("the block does not inflate to the %d bytes that it claims", size)
	}
	c.buf, c.pos, c.inflated = plain, 0, c.inflated+size
}

func (c *coder) ldfEntries(list *LDF) {
	const smallestEntry = 3 * 8
	count := c.length(32, len(*list))
	if c.reading && count > 0 && c.has(count, smallestEntry) {
		*list = make(LDF, count)
	}
	for i := 0; i < count && c.err == nil; i++ {
		entry := (*list)[i]
		if c.ldfEntry(&entry); c.reading {
			(*list)[i] = entry
		}
	}
}

func (c *coder) ldfEntry(entry *LDFEntry) {
	keyBytes := c.length(8, 2*utf16Length(entry.Key))
	if keyBytes%2 != 0 {
		c.fail("a key of %d bytes is not UTF-16", keyBytes)
	}
	c.wideText(&entry.Key, keyBytes/2)
	number := int(c.number(1, uint64(entry.Type())))
	if c.reading {
		if entry.Value = ldfZeros[number]; entry.Value == nil {
			c.fail("%q has the unknown type %d", entry.Key, number)
		}
	}
	switch value := entry.Value.(type) {
	case string:
		c.countedText(&value, true, 32)
		entry.Value = value
	case int32:
		entry.Value = int32(c.number(4, uint64(value)))
	case float32:
		entry.Value = math.Float32frombits(uint32(c.number(4, uint64(math.Float32bits(value)))))
	case float64:
		entry.Value = math.Float64frombits(c.number(8, math.Float64bits(value)))
	case uint32:
		entry.Value = uint32(c.number(4, uint64(value)))
	case bool:
		var bit uint64
		if value {
			bit = 1
		}
		entry.Value = c.number(1, bit) != 0
	case int64:
		entry.Value = int64(c.number(8, uint64(value)))
	case ObjectID:
		entry.Value = ObjectID(c.number(8, uint64(value)))
	case []byte:
		c.bytes(&value, c.length(32, len(value)))
		entry.Value = value
	default:
		c.fail("%q is a %T, for which LDF has no type", entry.Key, value)
	}
}
