package lxfml

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/text/encoding/unicode"

	"brickyard/formats/sd0"
)

// Container is what a file keeps its XML in.
type Container string

// The containers that Open knows.
const (
	Plain Container = "lxfml"
	LXF   Container = "lxf" // a zip
	SD0   Container = "sd0"
	Zlib  Container = "zlib" // one bare stream, as in old DarkflameServer databases
)

// Open takes the XML out of a model file, whose kind it tells by content. It never inflates much more
// than MaxBytes. The XML itself is checked by Split and Bricks.
func Open(file []byte) (xml []byte, container Container, err error) {
	switch {
	case sd0.Is(file):
		xml, err = openSD0(file)
		return xml, SD0, err
	case bytes.HasPrefix(file, []byte("PK")):
		xml, err = openLXF(file)
		return xml, LXF, err
	case isZlib(file):
		xml, err = openZlib(file)
		return xml, Zlib, err
	case len(file) > MaxBytes:
		return nil, Plain, errTooManyBytes
	case len(file) == 0:
		return nil, Plain, damaged("the file is empty")
	case !bytes.HasPrefix(bytes.TrimLeft(file, byteOrderMarks+"\x00 \t\r\n"), []byte("<")):
		return nil, Plain, damaged("this is not an LXFML, LXF, sd0 or zlib file")
	}
	return file, Plain, nil
}

// byteOrderMarks is a cutset: UTF-16's marks are not UTF-8, so they match as invalid characters.
const byteOrderMarks = "\uFEFF\uFFFD"

func openSD0(file []byte) ([]byte, error) {
	xml, err := sd0.Unpack(file, MaxBytes)
	switch {
	case errors.Is(err, sd0.ErrTooLarge):
		return nil, errTooManyBytes
	case err != nil:
		return nil, damaged("%v", err)
	}
	return xml, nil
}

func openLXF(file []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no entry is written to disk
		return nil, damaged("the LXF archive is cut off or unreadable: %v", err)
	}
	for _, entry := range archive.File {
		name := strings.ToLower(entry.Name)
		// macOS puts each file's metadata in a second entry of the same name.
		if !strings.HasSuffix(name, ".lxfml") || strings.HasPrefix(name, "__macosx/") {
			continue
		}
		if entry.UncompressedSize64 > MaxBytes {
			return nil, errTooManyBytes
		}
		content, err := entry.Open()
		if err != nil {
			return nil, damaged("the LXF archive is unreadable: %v", err)
		}
		return inflate(content, "the LXF archive")
	}
	return nil, damaged("the LXF archive holds no .lxfml file")
}

// isZlib checks the two header bytes of RFC 1950: deflate, a legal window, and a multiple of 31.
func isZlib(file []byte) bool {
	return len(file) >= 2 && file[0]&0x8f == 0x08 && (int(file[0])<<8|int(file[1]))%31 == 0
}

func openZlib(file []byte) ([]byte, error) {
	content, err := zlib.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, damaged("the zlib stream is unreadable: %v", err)
	}
	return inflate(content, "the zlib stream")
}

func inflate(content io.ReadCloser, what string) ([]byte, error) {
	defer content.Close()
	xml, err := io.ReadAll(io.LimitReader(content, MaxBytes+1))
	switch {
	case err != nil:
		return nil, damaged("%s is unreadable: %v", what, err)
	case len(xml) > MaxBytes:
		return nil, errTooManyBytes
	}
	return xml, nil
}

// decodeText turns UTF-16 into UTF-8 and drops a byte order mark. Other encodings need no work,
// since all that is read from a document is ASCII.
func decodeText(xml []byte) ([]byte, error) {
	order := unicode.LittleEndian
	switch string(xml[:min(2, len(xml))]) {
	case "\xff\xfe", "<\x00":
	case "\xfe\xff", "\x00<":
		order = unicode.BigEndian
	default:
		return bytes.TrimPrefix(xml, []byte("\uFEFF")), nil
	}
	text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(xml)
	if err != nil {
		return nil, damaged("the UTF-16 text is unreadable: %v", err)
	}
	return text, nil
}
