// Package pages holds the console's pages, which are served as they are written.
//
// This package is not offered to other programs.
package pages

import (
	"embed"
	"io/fs"
)

//go:embed static
var files embed.FS

// Files has index.html at its root, beside the folders css and js.
func Files() fs.FS {
	root, _ := fs.Sub(files, "static") // the name is well formed
	return root
}
