package bindings

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/bindings/lua51"
	"brickyard/core"
)

const (
	linesAround  = 4
	maxLineBytes = 300
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	luaPlace = regexp.MustCompile(`([^\s:]+\.lua):(\d+):`)
)

// text is a file without what editors add: a byte order mark, UTF-16 and other line ends.
func (f Files) text(name string) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), f[name]) // what decodes is enough
	return lineEnds.Replace(string(text))
}

// excerpt is nil if there is no such line.
func (f Files) excerpt(name string, line int) *core.Excerpt {
	if f[name] == nil || line < 1 {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(f.text(name), "\n"), "\n")
	line = min(line, len(lines)) // a missing "end" is found after the last one
	e := &core.Excerpt{File: name, BuiltIn: bytes.Equal(f[name], BuiltIn()[name]), Line: line, First: max(1, line-linesAround)}
	for _, text := range lines[e.First-1 : min(len(lines), line+linesAround)] {
		if len(text) > maxLineBytes {
			text = text[:maxLineBytes] + "…"
		}
		e.Lines = append(e.Lines, strings.Clone(strings.ToValidUTF8(text, "\ufffd")))
	}
	return e
}

// blame quotes the line that keeps these files from going live, if err tells.
func (f Files) blame(err error) *core.Excerpt {
	if inLua, ok := errors.AsType[*lua51.Error](err); ok {
		return f.excerpt(inLua.File, inLua.Line)
	}
	if wrong, ok := errors.AsType[*ruleError](err); ok {
		problem, _, _ := strings.Cut(wrong.err.Error(), ";") // the rest names another rule
		var longest string
		keys := readKeys(f.text(wrong.file))
		for name := range keys {
			if len(name) > len(longest) && strings.Contains(" "+problem, " "+name) {
				longest = name
			}
		}
		return f.excerpt(wrong.file, keys[longest].line)
	}
	return f.Quote(err.Error())
}

// Quote gives the lines around the first place that a message names as "file:line:", or nil.
func (f Files) Quote(message string) *core.Excerpt {
	place := luaPlace.FindStringSubmatch(message)
	if place == nil {
		return nil
	}
	line, _ := strconv.Atoi(place[2])
	return f.excerpt(place[1], line)
}

func (e scriptError) Version() string        { return e.set.Version }
func (e scriptError) Excerpt() *core.Excerpt { return e.set.files.excerpt(e.cause.File, e.cause.Line) }
