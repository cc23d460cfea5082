package bindings

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"brickyard/scripts"
)

const (
	// ConsoleRulesFile holds the rules that were changed in the console. It is laid over rules.lua.
	ConsoleRulesFile = "console_rules.lua"

	rulesFile    = "rules.lua"
	defaultsFile = "defaults.lua"
	modsFolder   = "mods"

	maxFileBytes = 4 << 20
	// maxEntries stops a folder that was named by mistake, such as a home folder, from being read to its end.
	maxEntries = 20_000
)

// Files is Lua sources by their paths in a scripts folder, with forward slashes.
type Files map[string][]byte

// BuiltIn is the scripts in the binary, with their specs. The caller must not change it.
var BuiltIn = sync.OnceValue(func() Files {
	files := Files{}
	names, _ := fs.Glob(scripts.BuiltIn, "*.lua")
	nested, _ := fs.Glob(scripts.BuiltIn, "*/*.lua")
	for _, name := range append(names, nested...) {
		files[name], _ = scripts.BuiltIn.ReadFile(name) // embedded, so it cannot fail
	}
	return files
})

// IsSpec says whether a file is a spec, which a server never loads.
func IsSpec(name string) bool { return strings.HasSuffix(name, "_spec.lua") }

// isStray says whether a file only looks like a script. A folder lists such a file, without its contents, for a warning.
func isStray(name string) bool { return path.Ext(name) != ".lua" }

// IsRules says whether a file holds an operator's changes to the rules.
func IsRules(name string) bool { return name == rulesFile || name == ConsoleRulesFile }

func isMod(name string) bool { return path.Dir(name) == modsFolder }

// Names lists the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Over lays f over base, file by file.
func (f Files) Over(base Files) Files {
	merged := make(Files, len(base)+len(f))
	maps.Copy(merged, base)
	maps.Copy(merged, f)
	return merged
}

// Without leaves out the files that match.
func (f Files) Without(matches func(name string) bool) Files {
	kept := maps.Clone(f)
	maps.DeleteFunc(kept, func(name string, _ []byte) bool { return matches(name) })
	return kept
}

// Scripts is the files that a server could load.
func (f Files) Scripts() Files {
	return f.Without(func(name string) bool { return IsSpec(name) || isStray(name) })
}

// digest is short enough to read out, and the same wherever the files are the same.
func (f Files) digest() string {
	hash := sha256.New()
	for _, name := range f.Names() {
		fmt.Fprintf(hash, "%q %d\n%s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}

// Folder is an operator's scripts folder.
type Folder struct {
	Path string
	// Optional makes a folder that is not there the same as an empty one.
	Optional bool
}

// Read gives the folder's Lua files. It follows links, and passes over names that start with a dot,
// which is where editors and mounted volumes keep their own.
func (f Folder) Read() (Files, error) {
	files, _, err := f.scan()
	return files, err
}

// scan also lists the real folders that the files are in, for a watcher.
func (f Folder) scan() (Files, []string, error) {
	s := scanner{files: Files{}, spelt: map[string]string{}}
	if f.Path == "" {
		return s.files, nil, nil
	}
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.Optional:
		return s.files, nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, fmt.Errorf("there is no scripts folder %s; make one with `brickyard init %[1]s`", f.Path)
	case err == nil && !info.IsDir():
		return nil, nil, fmt.Errorf("%s is a file; name the folder that the scripts are in", f.Path)
	case err == nil:
		err = s.folder(f.Path, "", []fs.FileInfo{info})
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the scripts cannot be read: %w", err)
	}
	return s.files, s.folders, nil
}

type scanner struct {
	files   Files
	spelt   map[string]string // each script's name as it is on the disk
	folders []string
	entries int
}

func (s *scanner) folder(dir, prefix string, ancestors []fs.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if s.entries += len(entries); s.entries > maxEntries {
		return fmt.Errorf("there are more than %d files by the time of %s; is this the right folder?", maxEntries, dir)
	}
	s.folders = append(s.folders, dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		full, name := filepath.Join(dir, entry.Name()), prefix+entry.Name()
		info, err := os.Stat(full)
		isLua := strings.EqualFold(path.Ext(name), ".lua")
		switch {
		case err != nil && !isLua:
		case err != nil:
			return err
		case info.IsDir() && !slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			err = s.folder(full, name+"/", append(ancestors, info))
		case isLua && info.Size() > maxFileBytes:
			err = fmt.Errorf("%s is larger than %d MiB", full, maxFileBytes>>20)
		case isLua && info.Mode().IsRegular():
			err = s.script(full, name)
		case strings.HasSuffix(strings.ToLower(name), ".lua.txt"):
			s.files[name] = nil
		}
		if err != nil && (isLua || info != nil) {
			return err
		}
	}
	return nil
}

// script reads a file. Of names that differ only in the case of .lua the last one wins, which is the lower case.
func (s *scanner) script(full, name string) (err error) {
	key := strings.TrimSuffix(name, path.Ext(name)) + ".lua"
	if twin, taken := s.spelt[key]; taken {
		s.files[twin] = nil
	}
	s.spelt[key] = name
	s.files[key], err = os.ReadFile(full)
	return err
}
