package lua51

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/bindings/lua51/syntax"
)

// CompileOptions says what a chunk does besides running.
type CompileOptions struct {
	Guarded  bool      // its writes are checked against VM.Freeze
	Coverage *Coverage // if set, its lines are counted here
	CountAs  string    // the name that they are counted under, if not the chunk's
}

// Chunk is compiled source. It is immutable, and any number of VMs may run it at once.
type Chunk struct {
	proto   *lua.FunctionProto
	globals []Global
}

// Global is one mention of a global variable.
type Global struct {
	Name  string
	Line  int
	Write bool
	// Literals is the first two arguments, where the global is called and they are strings written out.
	Literals [2]string
}

// Name is the name that the chunk was compiled under.
func (c *Chunk) Name() string { return c.proto.SourceName }

// Globals lists every read and write of a global, by line.
func (c *Chunk) Globals() []Global { return slices.Clone(c.globals) }

// Compile compiles the contents of a file. A mistake in it is an *Error.
func Compile(name string, source []byte, opts CompileOptions) (*Chunk, error) {
	text, err := cleanSource(source)
	if err != nil {
		return nil, syntaxError(name, 1, "the file's text cannot be decoded: %v", err)
	}
	return compileText(name, string(text), opts)
}

func compileText(name, text string, opts CompileOptions) (chunk *Chunk, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			chunk, err = nil, failure
		default:
			panic(failure)
		}
	}()
	body, err := syntax.Parse(text)
	var bad *syntax.Error
	if errors.As(err, &bad) {
		return nil, syntaxError(name, bad.Line, "%s", bad.Message)
	}
	u := &unit{name: name, CompileOptions: opts}
	proto := u.function(nil, &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: body})
	slices.SortStableFunc(u.globals, func(a, b Global) int { return cmp.Compare(a.Line, b.Line) })
	if opts.Coverage != nil {
		opts.Coverage.add(cmp.Or(opts.CountAs, name), u.probes)
	}
	return &Chunk{proto: proto.finish(), globals: u.globals}, nil
}

func syntaxError(name string, line int, format string, args ...any) *Error {
	e := &Error{File: name, Line: line, Message: fmt.Sprintf(format, args...)}
	e.Value = lua.LString(e.Error())
	return e
}

// cleanSource undoes what editors add: a byte order mark, UTF-16 and a "#!" line.
func cleanSource(source []byte) ([]byte, error) {
	var decoder transform.Transformer = encoding.Nop.NewDecoder()
	switch {
	case bytes.HasPrefix(source, []byte("\xef\xbb\xbf")):
		source = source[3:]
	case len(source) < 2:
	case source[0] == 0xff && source[1] == 0xfe, source[0] != 0 && source[1] == 0:
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case source[0] == 0xfe && source[1] == 0xff, source[0] == 0 && source[1] != 0:
		decoder = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(decoder, source)
	if bytes.HasPrefix(text, []byte("#")) {
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		text = text[end:]
	}
	return text, err
}
