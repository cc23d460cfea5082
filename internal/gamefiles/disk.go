package gamefiles

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// disk finds files without regard to case or slash. It follows only names that a folder lists, so a
// name with ".." in the client's data leads nowhere.
type disk struct {
	mu       sync.Mutex
	listings map[string]map[string][]string // by folder, then by lower-case name
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
}

// find gives the real path of a name below a folder, or "".
func (d *disk) find(folder, name string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.descend(folder, segments(strings.ToLower(name)))
}

// descend tries each spelling: a client that was unpacked over another may have two folders of one name.
func (d *disk) descend(folder string, names []string) string {
	if len(names) == 0 {
		return folder
	}
	for _, spelling := range d.list(folder)[names[0]] {
		if found := d.descend(filepath.Join(folder, spelling), names[1:]); found != "" {
			return found
		}
	}
	return ""
}

func (d *disk) list(folder string) map[string][]string {
	if listing, ok := d.listings[folder]; ok {
		return listing
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed is reported when a file in it is wanted
	listing := map[string][]string{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		listing[name] = append(listing[name], entry.Name())
	}
	if d.listings == nil {
		d.listings = map[string]map[string][]string{}
	}
	d.listings[folder] = listing
	return listing
}

// regularSize refuses pipes and devices, which could block or never end. An empty path is an absent file.
func regularSize(path string) (int64, error) {
	if path == "" {
		return 0, fs.ErrNotExist
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errors.New("this is not a plain file")
	}
	return info.Size(), nil
}

func readFile(path string, limit int) ([]byte, error) {
	size, err := regularSize(path)
	if err != nil {
		return nil, err
	}
	if size > int64(limit) {
		return nil, fmt.Errorf("the file has %d bytes; the limit is %d", size, limit)
	}
	return os.ReadFile(path)
}
