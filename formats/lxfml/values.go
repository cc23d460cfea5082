package lxfml

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

func trimSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// cutItem takes the first item off a list with commas. Items are too short for bytes.Cut to pay.
func cutItem(list []byte) (item, rest []byte, more bool) {
	for i, c := range list {
		if c == ',' {
			return trimSpace(list[:i]), list[i+1:], true
		}
	}
	return trimSpace(list), nil, false
}

func isFinite(number float32) bool { return math.Abs(float64(number)) <= math.MaxFloat32 }

// parseNumber reads a finite decimal number.
func parseNumber(text []byte) (float32, bool) {
	switch {
	case len(text) == 1 && isDigit(text[0]):
		return float32(text[0] - '0'), true
	case bytes.IndexByte(text, '_') >= 0:
		return 0, false
	case len(text) > 2 && (text[1]|0x20 == 'x' || text[2]|0x20 == 'x'): // hexadecimal, perhaps signed
		return 0, false
	}
	number, err := strconv.ParseFloat(string(text), 32)
	return float32(number), err == nil && isFinite(float32(number))
}

// parseNumbers fills numbers from a list of exactly that many, and appends the first keep of them to
// text as they were spelt.
func parseNumbers(list []byte, numbers []float32, text []byte, keep int) ([]byte, error) {
	count := 0
	for more := len(list) > 0; more; count++ {
		if count == len(numbers) {
			return text, fmt.Errorf("has more than %d numbers", len(numbers))
		}
		var item []byte
		var ok bool
		item, list, more = cutItem(list)
		if numbers[count], ok = parseNumber(item); !ok {
			return text, fmt.Errorf("holds %.40q, which is not a finite 32-bit number", item)
		}
		if count < keep {
			if count > 0 {
				text = append(text, ',')
			}
			text = append(text, item...)
		}
	}
	if count < len(numbers) {
		return text, fmt.Errorf("has %d numbers, not %d", count, len(numbers))
	}
	return text, nil
}

// parseID reads a design or material id, without the variant that version 9 adds: "3001;A", "24:0".
func parseID(text []byte) (int32, bool) {
	id, digits := leadingDigits(text)
	if digits == 0 || id > math.MaxInt32 || digits < len(text) && text[digits] != ';' && text[digits] != ':' {
		return 0, false
	}
	return int32(id), true
}

func leadingDigits(text []byte) (number uint64, digits int) {
	const most = 18 // fits 63 bits
	for digits < min(len(text), most) && isDigit(text[digits]) {
		number = number*10 + uint64(text[digits]-'0')
		digits++
	}
	return number, digits
}

// appendIDs appends a list of ids in its plainest spelling.
func appendIDs(text, list []byte) ([]byte, bool) {
	for more := len(list) > 0; more; {
		var item []byte
		item, list, more = cutItem(list)
		id, ok := parseID(item)
		if !ok {
			return text, false
		}
		text = appendInt(text, id)
		if more = len(list) > 0; more {
			text = append(text, ',')
		}
	}
	return text, true
}

func appendInt(text []byte, number int32) []byte {
	if 0 <= number && number <= 9 {
		return append(text, '0'+byte(number))
	}
	return strconv.AppendInt(text, int64(number), 10)
}

// spelling is a way to print a number. Both read back as the same 32 bits.
type spelling func(text []byte, number float32) []byte

func shortest(text []byte, number float32) []byte {
	return strconv.AppendFloat(text, float64(number), 'g', -1, 32)
}

func asTheClient(text []byte, number float32) []byte {
	return strconv.AppendFloat(text, float64(number), 'g', 17, 64)
}

func appendNumbers(text []byte, numbers []float32, spell spelling) []byte {
	for i, number := range numbers {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendNumber(text, number, spell)
	}
	return text
}

func appendNumber(text []byte, number float32, spell spelling) []byte {
	if number == 0 { // also -0
		return append(text, '0')
	}
	return spell(text, number)
}
