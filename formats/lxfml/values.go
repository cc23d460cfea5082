package lxfml

import (
	"bytes"
	"encoding/binary"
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
	if len(list) > 0 && list[0] == '-' {
		length++
	}
	mantissa, digits := moreDigits(0, list[length:])
	length += digits
	decimals := 0
	if length < len(list) && list[length] == '.' {
		mantissa, decimals = moreDigits(mantissa, list[length+1:])
		length += 1 + decimals
		digits += decimals
	}
	if digits == 0 || digits > mostDigits || length < len(list) && list[length] != ',' {
		return 0, 0
	}
	wide := float64(mantissa)
	if decimals > 0 {
		wide /= math.Pow10(decimals)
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

// moreDigits writes the digits at the start of text after those of number, which may overflow.
func moreDigits(number uint64, text []byte) (longer uint64, digits int) {
	for digits < len(text) && isDigit(text[digits]) {
		number = number*10 + uint64(text[digits]-'0')
		digits++
	}
	return number, digits
}

// cutNumber is cutItem and parseNumber in one.
func cutNumber(list []byte) (number float32, item, rest []byte, more, ok bool) {
	if len(list) > 1 && list[1] == ',' && isDigit(list[0]) { // most of a rotation
		return float32(list[0] - '0'), list[:1], list[2:], true, true
	}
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
	return moreDigits(0, text[:min(len(text), most)])
}

// appendIDs appends a list of ids in its plainest spelling.
func appendIDs(text, list []byte) ([]byte, bool) {
	if arePlainIDs(list) {
		return append(text, list...), true
	}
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

func arePlainIDs(list []byte) bool {
	const mostDigits = 9 // fits 31 bits
	digits := 0
	for i, c := range list {
		switch {
		case c == ',' && digits > 0:
			digits = 0
		case isDigit(c) && digits < mostDigits && (digits != 1 || list[i-1] != '0'):
			digits++
		default:
			return false
		}
	}
	return digits > 0
}

// appendInt gathers the digits in a register, which takes half as long as strconv.
func appendInt(text []byte, number int32) []byte {
	if number < 0 || number > 99_999_999 {
		return strconv.AppendInt(text, int64(number), 10)
	}
	var digits uint64
	end := len(text)
	for rest := uint32(number); ; {
		digits = digits<<8 | uint64('0'+rest%10)
		end++
		if rest /= 10; rest == 0 {
			return binary.LittleEndian.AppendUint64(text, digits)[:end]
		}
	}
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
