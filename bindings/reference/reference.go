// Package reference holds what `brickyard init` writes: the annotations that tell the Lua language server about
// the API, and the files that an operator starts from.
//
// The annotations in types/, starter/rules.lua, docs/api.md and docs/messages.md are generated from the
// declarations in bindings/api, net/wire, sim.lua and defaults.lua.
//
// This package is not offered to other programs.
package reference

import (
	"embed"
	"io/fs"
	"strings"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
)

//go:generate go run ./generate ../..

// EditorFolder is where in a scripts folder the [EditorFiles] go. Servers pass over names that start with a dot.
const EditorFolder = ".brickyard"

//go:embed types all:starter
var embedded embed.FS

// Starter is the files of a new scripts folder. Once written, they are the operator's.
func Starter() bindings.Files { return under("starter/") }

// EditorFiles is the annotations, and a copy of the built-in scripts so that a require of one resolves.
func EditorFiles() bindings.Files {
	files := bindings.Files{"types/sim.lua": sim.Source, "types/sim_sequences.lua": sim.Sequences, "types/busted.lua": []byte(spec.Annotations)}
	for name, source := range under("types/") {
		files["types/"+name] = source
	}
	for name, source := range bindings.BuiltIn().Without(bindings.IsSpec) {
		files["builtin/"+name] = source
	}
	return files
}

func under(prefix string) bindings.Files {
	files := bindings.Files{}
	_ = fs.WalkDir(embedded, ".", func(path string, entry fs.DirEntry, _ error) error { // embedded, so it cannot fail
		if name, ok := strings.CutPrefix(path, prefix); ok && !entry.IsDir() {
			files[name], _ = embedded.ReadFile(path)
		}
		return nil
	})
	return files
}
