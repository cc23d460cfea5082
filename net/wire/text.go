package wire

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

func utf16Length(text string) int {
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

// fromUTF16 replaces half a surrogate pair with U+FFFD, so that wide text is always valid UTF-8.
func fromUTF16(data []byte) string {
	text := make([]byte, 0, 128)
	for len(data) >= 2 {
		r := rune(binary.LittleEndian.Uint16(data))
		data = data[2:]
		if utf16.IsSurrogate(r) && len(data) >= 2 {
			if r = utf16.DecodeRune(r, rune(binary.LittleEndian.Uint16(data))); r != utf8.RuneError {
				data = data[2:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return string(text)
}

// wideText codes text of a known length in UTF-16 units.
func (c *coder) wideText(text *string, length int) {
	if c.reading {
		if c.has(length, 16) {
			*text = fromUTF16(c.view(length * 2))
		}
		return
	}
	units := make([]byte, 0, 128)
	for _, r := range *text {
		if r > math.MaxUint16 {
			high, low := utf16.EncodeRune(r)
			units, r = binary.LittleEndian.AppendUint16(units, uint16(high)), low
		}
		units = binary.LittleEndian.AppendUint16(units, uint16(r))
	}
	c.raw(units)
}

// narrowText codes text of a known length in bytes.
func (c *coder) narrowText(text *string, length int) {
	if c.reading {
		*text = string(c.view(length))
	} else {
		c.raw(unsafe.Slice(unsafe.StringData(*text), len(*text)))
	}
}

// countedText codes a length and then the text, and returns the length.
func (c *coder) countedText(text *string, wide bool, countBits int) int {
	if wide {
		length := c.length(countBits, utf16Length(*text))
		c.wideText(text, length)
		return length
	}
	length := c.length(countBits, len(*text))
	c.narrowText(text, length)
	return length
}

// fixedText codes a field of size units, which holds at most room of them and ends at the first NUL.
// What follows the NUL is stale memory.
func (c *coder) fixedText(text *string, wide bool, size, room int) {
	if c.reading {
		c.readFixedText(text, wide, size, room)
		return
	}
	length := len(*text)
	if wide {
		length = utf16Length(*text)
	}
	switch {
	case length > room:
		c.fail("the text is %d long, and at most %d fits", length, room)
	case strings.Contains(*text, "\x00"):
		c.fail("the text holds a NUL, which would end it")
	case wide:
		c.wideText(text, length)
		c.pad(2 * (size - length))
	default:
		c.narrowText(text, length)
		c.pad(size - length)
	}
}

func (c *coder) readFixedText(text *string, wide bool, size, room int) {
	if !wide {
		if data := c.view(size); c.err == nil {
			data, _, _ = bytes.Cut(data[:room], []byte{0})
			*text = string(data)
		}
		return
	}
	if data := c.view(2 * size); c.err == nil {
		end := 0
		for end < 2*room && data[end]|data[end+1] != 0 {
			end += 2
		}
		*text = fromUTF16(data[:end])
	}
}
