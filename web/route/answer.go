package route

import (
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"time"
)

// File is an answer that is not JSON.
type File struct {
	Type string // such as "image/png"
	Name string // if set, a browser saves it under this name
	Data []byte
	// Keep is how long the caller's browser may use it without asking again.
	Keep time.Duration
}

func answer(w http.ResponseWriter, r *http.Request, out any) error {
	file, ok := out.(File)
	if !ok {
		return sendJSON(w, r, http.StatusOK, out)
	}
	if file.Name != "" {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	}
	if file.Keep > 0 {
		w.Header().Set("Cache-Control", fmt.Sprintf("private, max-age=%d", int(file.Keep.Seconds())))
	}
	send(w, r, http.StatusOK, file.Type, file.Data)
	return nil
}

func sendJSON(w http.ResponseWriter, r *http.Request, status int, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		send(w, r, status, "application/json", append(data, '\n'))
	}
	return err
}

func send(w http.ResponseWriter, r *http.Request, status int, kind string, data []byte) {
	header := w.Header()
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "no-store")
	}
	header.Set("Content-Type", kind)
	header.Set("Content-Length", strconv.Itoa(len(data)))
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		_, _ = w.Write(data) // the caller has gone
	}
}
