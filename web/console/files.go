package console

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"
)

// fileTypes stands in for the system's table, which on Windows may call a script plain text.
var fileTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".png":  "image/png",
}

// files are the pages by their paths. Folders are not among them.
type files map[string]file

type file struct {
	data []byte
	tag  string
}

func newFiles(root fs.FS) files {
	all := files{}
	_ = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(root, name); err == nil { // what is embedded can be read, unless it is a folder
			sum := sha256.Sum256(data)
			all[name] = file{data: data, tag: fmt.Sprintf(`W/"%x"`, sum[:12])} // weak, so that it holds for the compressed form too
		}
		return nil
	})
	return all
}

func (all files) serve(w http.ResponseWriter, r *http.Request, name string) {
	f, ok := all[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", cmp.Or(fileTypes[path.Ext(name)], "application/octet-stream"))
	w.Header().Set("Cache-Control", "no-cache")
	if path.Ext(name) == ".html" { // or a browser keeps a page that was left, sockets and all, for its Back button
		w.Header().Set("Cache-Control", "no-store")
	}
	w.Header().Set("ETag", f.tag)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.data))
}
