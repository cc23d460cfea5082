package ugc

import (
	"regexp"
	"strconv"
	"strings"

	"brickyard/net/wire"
)

// The client's two ways of naming a file, with UGCUSE3DSERVICES off and on.
var (
	plainPath    = regexp.MustCompile(`^brickmodels/usermade/\d{3}/(\d{1,20})\.([a-z]+)\.(sd0)$`)
	servicesPath = regexp.MustCompile(`^ugcc(\d+)/(image128dds/|3doptimized/|)(\d+)\.([a-z]+)\.(gz|checksum)$`)

	kinds   = map[string]wire.UgcKind{"lxfml": wire.UgcLXFML, "nif": wire.UgcNIF, "hkx": wire.UgcHKX, "dds": wire.UgcDDS}
	folders = map[wire.UgcKind]string{wire.UgcNIF: "3doptimized/", wire.UgcHKX: "3doptimized/", wire.UgcDDS: "image128dds/"}
)

// Serves says whether a URL's path is under Dir. Case and stray slashes make no difference.
func Serves(path string) bool {
	_, ok := within(path)
	return ok
}

func within(path string) (rest string, ok bool) {
	names := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '/' || r == '\\' })
	if len(names) == 0 || "/"+names[0] != Dir {
		return "", false
	}
	return strings.Join(names[1:], "/"), true
}

// parsePath gives the file that a path names, and its last extension.
func parsePath(path string) (k key, packing string, ok bool) {
	path, _ = within(path)
	var digits string
	if m := plainPath.FindStringSubmatch(path); m != nil {
		k.kind, ok = kinds[m[2]]
		digits, packing = m[1], m[3]
	} else if m := servicesPath.FindStringSubmatch(path); m != nil {
		var inCentre bool
		digits, inCentre = strings.CutPrefix(m[3], m[1]) // the data centre's number comes before the id
		k.kind, ok = kinds[m[4]]
		ok, packing = ok && inCentre && m[2] == folders[k.kind], m[5]
	}
	id, err := strconv.ParseUint(digits, 10, 63)
	k.id = wire.ObjectID(id)
	return k, packing, ok && err == nil
}
