package common

import (
	"cmp"
	"strings"

	"brickyard/web/route"
)

const longestSearch = 1024

// Length is how much a page lists.
type Length struct {
	Limit uint16 `query:"limit" doc:"How many to list: 50 unless given, and 200 at most."`
}

// Size refuses a limit that is too high, so that nobody takes a page that was cut short for the whole.
func (l Length) Size() (int, error) {
	const usual, most = 50, 200
	if l.Limit > most {
		return 0, route.Errorf(route.BadRequest, "The limit is from 1 to %d.", most)
	}
	return int(cmp.Or(l.Limit, usual)), nil
}

// Paging is a page of a list.
type Paging struct {
	Offset uint32 `query:"offset" doc:"How many to skip."`
	Length
}

// CutPage takes a list that was read with room for one more than the page.
func CutPage[T any](list []T, size int) (page []T, more bool) {
	return list[:min(len(list), size)], len(list) > size
}

// SearchText is a search without the space around it.
func SearchText(typed string) (string, error) {
	if len(typed) > longestSearch {
		return "", route.Errorf(route.BadRequest, "A search can be %d bytes long at most.", longestSearch)
	}
	return strings.TrimSpace(typed), nil
}

// Mapped is never nil, so that an empty list is [] in JSON.
func Mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
