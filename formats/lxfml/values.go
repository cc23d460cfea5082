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
	if bytes.ContainsAny(text, "_xX") { // Go's own spellings
		return 0, false
	}
	number, err := strconv.ParseFloat(string(text), 32)
	return float32(number), err == nil && isFinite(float32(number))
}

// plainNumber reads a number like -455.03997802734375 from the start of a list, faster than
// strconv. The length is 0 for any other spelling, or when the rounding is in doubt.
func plainNumber(list []byte) (number float32, length int) {
	const mostDigits = 19 // fits 64 bits
	var mantissa uint64
	digits, point := 0, none
	for ; length < len(list) && list[length] != ','; length++ {
		switch c := list[length]; {
		case isDigit(c):
			mantissa = mantissa*10 + uint64(c-'0')
			digits++
		case c == '.' && point == none:
			point = digits
		case c != '-' || length > 0:
			return 0, 0
		}
	}
	if digits == 0 || digits > mostDigits {
		return 0, 0
	}
	wide := float64(mantissa)
	if point != none {
		wide /= math.Pow10(digits - point)
	}
	// wide is within two steps of the truth, which matters only halfway between two 32-bit numbers.
	const dropped, halfway, doubt = 1<<29 - 1, 1 << 28, 4
	if (math.Float64bits(wide)-halfway+doubt)&dropped <= 2*doubt {
		return 0, 0
	}
	if list[0] == '-' {
		wide = -wide
	}
	return float32(wide), length
}

// cutNumber is cutItem and parseNumber in one.
func cutNumber(list []byte) (number float32, item, rest []byte, more, ok bool) {
	number, length := plainNumber(list)
	if length > 0 {
		return number, list[:length], list[min(length+1, len(list)):], length < len(list), true
	}
	item, rest, more = cutItem(list)
	number, ok = parseNumber(item)
	return number, item, rest, more, ok
}

// longestNumber leaves room for LDD's 30 digits. A longer spelling is not kept, because a bone's
// rotation may be printed again for any number of rigids.
const longestNumber = 48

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
		if numbers[count], item, list, more, ok = cutNumber(list); !ok {
			return text, fmt.Errorf("holds %.40q, which is not a finite 32-bit number", item)
		}
		if count < keep {
			if count > 0 {
				text = append(text, ',')
			}
			if len(item) > longestNumber {
				text = shortest(text, numbers[count])
			} else {
				text = append(text, item...)
			}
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
	for len(list) > 0 {
		var item []byte
		item, list, _ = cutItem(list)
		id, ok := parseID(item)
		if !ok {
			return text, false
		}
		text = appendInt(text, id)
		if len(list) > 0 {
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
