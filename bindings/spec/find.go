package spec

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// DefaultPattern is in the name of every spec file unless Find is given another.
const DefaultPattern = "_spec"

// Find reads the files named, and from each folder the .lua files whose names hold the Lua pattern and none of
// the excluded ones. In a folder it goes in name order, follows links, and skips names that start with a dot.
func Find(paths []string, pattern string, excludePatterns ...string) ([]File, error) {
	f := finder{
		patterns: newPatterns(),
		include:  []string{cmp.Or(pattern, DefaultPattern)},
		exclude:  slices.DeleteFunc(slices.Clone(excludePatterns), func(p string) bool { return p == "" }),
		seen:     map[string]bool{},
	}
	defer f.close()
	for _, path := range paths {
		if err := f.add(filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	return f.files, nil
}

type finder struct {
	patterns
	include, exclude []string
	seen             map[string]bool // real paths: links may form a loop, and paths may overlap
	files            []File
}

func (f *finder) add(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	target, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if f.seen[target] {
		return nil
	}
	f.seen[target] = true
	if info.IsDir() {
		return f.addFolder(path)
	}
	source, err := os.ReadFile(path)
	f.files = append(f.files, File{Name: filepath.ToSlash(path), Source: source})
	return err
}

func (f *finder) addFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		wanted, err := f.wants(path, entry.Name())
		if wanted {
			err = f.add(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) wants(path, name string) (bool, error) {
	if strings.HasPrefix(name, ".") {
		return false, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return true, nil
	}
	if excluded, err := f.any(f.exclude, name); excluded || err != nil || filepath.Ext(name) != ".lua" {
		return false, err
	}
	return f.any(f.include, name)
}
