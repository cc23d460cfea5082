package common

import (
	"cmp"
	"strings"
	"unicode"

	"brickyard/web/route"
)

// LXFML is a model as a download. It keeps of the name only what every file system takes.
func LXFML(name string, xml []byte) route.File {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '-' && r != '\'' })
	const longest = 60
	letters := []rune(strings.Join(words, " "))
	return route.File{Type: "application/octet-stream", Name: cmp.Or(string(letters[:min(len(letters), longest)]), "model") + ".lxfml", Data: xml}
}
