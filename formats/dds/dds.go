// Package dds writes DirectDraw Surface pictures as the client's icons are: DXT5, without mipmaps.
//
// This package is not offered to other programs.
package dds

import (
	"encoding/binary"
	"image"
	"image/color"
)

const (
	headerBytes = 128
	blockBytes  = 16
)

// block is 4 by 4 pixels, in rows.
type block [16]color.NRGBA

// Encode compresses a picture. Blocks that reach past its edge are filled out with transparent pixels.
func Encode(picture *image.NRGBA) []byte {
	bounds := picture.Bounds()
	dataBytes := (bounds.Dx() + 3) / 4 * ((bounds.Dy() + 3) / 4) * blockBytes
	file := appendHeader(make([]byte, 0, headerBytes+dataBytes), bounds.Size(), dataBytes)
	for y := bounds.Min.Y; y < bounds.Max.Y; y += 4 {
		for x := bounds.Min.X; x < bounds.Max.X; x += 4 {
			var b block
			for i := range b {
				b[i] = picture.NRGBAAt(x+i%4, y+i/4)
			}
			file = b.appendColors(b.appendAlphas(file))
		}
	}
	return file
}

func appendHeader(file []byte, size image.Point, dataBytes int) []byte {
	const (
		hasCapsSizeFormatAndLength = 0x81007
		formatBytes, formatIsNamed = 32, 4
		isTexture                  = 0x1000
	)
	var header [headerBytes]byte
	copy(header[0:], "DDS ")
	copy(header[84:], "DXT5")
	for offset, value := range map[int]int{
		4: headerBytes - 4, 8: hasCapsSizeFormatAndLength, 12: size.Y, 16: size.X, 20: dataBytes,
		76: formatBytes, 80: formatIsNamed, 108: isTexture,
	} {
		binary.LittleEndian.PutUint32(header[offset:], uint32(value))
	}
	return append(file, header[:]...)
}

// appendAlphas writes the highest and lowest alpha, then each pixel's choice among 8 steps between them.
func (b *block) appendAlphas(file []byte) []byte {
	high, low := 0, 255
	for _, pixel := range b {
		high, low = max(high, int(pixel.A)), min(low, int(pixel.A))
	}
	bits := uint64(high) | uint64(low)<<8
	if span := high - low; span > 0 {
		codes := [8]uint64{0, 2, 3, 4, 5, 6, 7, 1} // from high to low
		for i, pixel := range b {
			bits |= codes[((high-int(pixel.A))*7+span/2)/span] << (16 + 3*i)
		}
	}
	return binary.LittleEndian.AppendUint64(file, bits)
}

// appendColors writes two colours, then each pixel's choice among 4 steps between them. It tries every
// pair of the block's own colours, which is quick enough at an icon's size.
func (b *block) appendColors(file []byte) []byte {
	var first, second uint16
	var choices uint32
	least := -1
	for i, one := range b {
		for _, other := range b[i:] {
			if one.A == 0 || other.A == 0 || least == 0 {
				continue
			}
			// With the larger first, decoders that treat the block as DXT1's read it alike.
			high, low := max(pack(one), pack(other)), min(pack(one), pack(other))
			if bits, loss := b.choose(high, low); least < 0 || loss < least {
				first, second, choices, least = high, low, bits, loss
			}
		}
	}
	file = binary.LittleEndian.AppendUint16(file, first)
	file = binary.LittleEndian.AppendUint16(file, second)
	return binary.LittleEndian.AppendUint32(file, choices)
}

// choose gives each pixel its nearest step. The loss counts a pixel as much as it shows.
func (b *block) choose(first, second uint16) (choices uint32, loss int) {
	steps := [4][3]int{unpack(first), unpack(second)}
	for channel := range 3 {
		steps[2][channel] = (2*steps[0][channel] + steps[1][channel]) / 3
		steps[3][channel] = (steps[0][channel] + 2*steps[1][channel]) / 3
	}
	for i, pixel := range b {
		best, least := 0, -1
		for code, step := range steps {
			red, green, blue := step[0]-int(pixel.R), step[1]-int(pixel.G), step[2]-int(pixel.B)
			if distance := red*red + green*green + blue*blue; least < 0 || distance < least {
				best, least = code, distance
			}
		}
		choices |= uint32(best) << (2 * i)
		loss += least * int(pixel.A)
	}
	return choices, loss
}

// pack rounds to 5 bits of red, 6 of green and 5 of blue.
func pack(c color.NRGBA) uint16 {
	round := func(value uint8, top uint16) uint16 { return (uint16(value)*top + 127) / 255 }
	return round(c.R, 31)<<11 | round(c.G, 63)<<5 | round(c.B, 31)
}

func unpack(c uint16) [3]int {
	red, green, blue := int(c>>11), int(c>>5&63), int(c&31)
	return [3]int{red<<3 | red>>2, green<<2 | green>>4, blue<<3 | blue>>2}
}
