package lua51

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesLoadHoweverTheyWereSaved(t *testing.T) {
	const clean = "-- é\nlocal s = [[a\né]]\nerror(s)\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(windows)
		return text
	}
	for _, source := range []string{
		clean, windows, "\ufeff" + windows, strings.ReplaceAll(clean, "\n", "\r"), "#!/usr/bin/lua " + clean, "\ufeff#!lua " + windows,
		utf16(unicode.LittleEndian, unicode.UseBOM), utf16(unicode.BigEndian, unicode.UseBOM),
		utf16(unicode.LittleEndian, unicode.IgnoreBOM), utf16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		expect(t, newVM(t, Options{}), source, "t.lua:4: a\né")
	}
	for _, empty := range []string{"", "\ufeff", "#!lua", "\xff\xfe"} {
		expect(t, newVM(t, Options{}), empty, "")
	}
}

func TestCompileErrorsNameTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"if x then\n\nf()\n":                  "m.lua:4: 'end' expected (to close 'if' at line 1) near '<eof>'",
		"x = “hi”":                            "m.lua:1: unexpected symbol near '“'",
		"\ngoto out":                          "m.lua:2: no visible label 'out' for goto",
		"goto a\nlocal x ::a:: f()":           "m.lua:1: goto a jumps into the scope of local 'x'",
		"::a:: ::a::":                         "m.lua:1: label 'a' is already defined",
		strings.Repeat("local x ", 201):       "m.lua:1: function has more than 200 local variables",
		"f(" + numbers(300) + "0)":            "m.lua:1: function or expression too complex",
		"x = " + strings.Repeat("(", 1e5):     "m.lua:1: chunk has too many syntax levels near '('",
		"x = 1" + strings.Repeat(" + 1", 1e4): "m.lua:1: expression or statement too long near '+'",
	} {
		var e *Error
		if _, err := Compile("m.lua", []byte(source), CompileOptions{}); !errors.As(err, &e) || e.Error() != want {
			t.Errorf("%.40q\n got %v\nwant %s", source, err, want)
		}
	}
}

func TestAnInvisibleCharacterIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"local\u00a0x = 1": "a no-break space, U+00A0",
		"x =\xa01":         "a no-break space, U+00A0",
		"x\u2009= 1":       "a special space, U+2009",
		"f()\u200b":        "an invisible character, U+200B",
	} {
		if _, err := Compile("m.lua", []byte(source), CompileOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestLargeFunctions(t *testing.T) {
	var fields, reads strings.Builder
	for i := range 600 {
		fmt.Fprintf(&fields, "k%d = %d.5, ", i, i)
		fmt.Fprintf(&reads, " + (g%d or t.k%[1]d)", i)
	}
	expect(t, newVM(t, Options{}), "local t = {"+fields.String()+"} g599 = 0.5 return 0"+reads.String()+", ('late'):upper(), t.k599 == 599.5", "179401 LATE true")
}

func TestGlobalsAreListedWithTheirLines(t *testing.T) {
	chunk, err := Compile("m.lua", []byte("local a = a\nfunction f(b)\n  return a, b, c.d\nend\nx, a.y = f(b, 'two'), 1"), CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	want := []Global{
		{Name: "a", Line: 1}, {Name: "f", Line: 2, Write: true}, {Name: "c", Line: 3},
		{Name: "f", Line: 5, Literals: [2]string{"", "two"}}, {Name: "b", Line: 5}, {Name: "x", Line: 5, Write: true},
	}
	if diff := cmp.Diff(want, chunk.Globals()); diff != "" {
		t.Error(diff)
	}
}

func TestCoverageIsMergedAcrossChunksAndVMs(t *testing.T) {
	const source = `local function f(n)
		-- a comment
		if n > 5 then
			return "never"
		elseif n > 1 then
			return "large"
		end
	end
	for i = 1, 3 do
		f(i) f(0)
	end`
	opts := CompileOptions{Guarded: true, Coverage: &Coverage{}}
	var running sync.WaitGroup
	for range 2 {
		chunk, err := Compile("m.lua", []byte(source), opts)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			vm := newVM(t, Options{})
			running.Go(func() { outcome(vm, vm.Function(chunk)) })
		}
	}
	running.Wait()
	want := []FileCoverage{{"m.lua", []LineCoverage{{1, 4}, {3, 24}, {4, 0}, {5, 24}, {6, 8}, {9, 4}, {10, 12}}}}
	if diff := cmp.Diff(want, opts.Coverage.Files()); diff != "" {
		t.Error(diff)
	}
}

// Whatever the text, compiling and running it ends without a Go panic.
func FuzzCompileAndRun(f *testing.F) {
	for _, c := range faults {
		if len(c.source) < 1000 {
			f.Add(c.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		chunk, err := Compile("t.lua", []byte(source), CompileOptions{Guarded: true})
		if err != nil {
			return
		}
		vm := newVM(t, Options{})
		vm.Begin(Budget{Steps: 20_000, Bytes: 1 << 20})
		var e *Error
		if _, err := vm.Call(vm.Function(chunk), 0); errors.As(err, &e) && e.Panicked {
			t.Fatal(e, e.Traceback)
		}
	})
}
