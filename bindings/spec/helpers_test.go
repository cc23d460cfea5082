package spec_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/bindings/spec"
)

// record is a reporter that keeps everything, with what the specs printed.
type record struct {
	results []spec.Result
	summary spec.Summary
	printed strings.Builder
}

func (*record) Begin(bool)             {}
func (r *record) Report(v spec.Result) { r.results = append(r.results, v) }
func (*record) End(spec.Summary) error { return nil }

func (r *record) outcomes() (list []string) {
	for _, result := range r.results {
		list = append(list, result.Status.String()+" "+result.Name)
	}
	return list
}

func runFiles(t testing.TB, opts spec.Options, files ...spec.File) *record {
	r := &record{}
	opts.Output = &r.printed
	r.summary = spec.Run(t.Context(), files, opts, r)
	return r
}

func file(name, source string) spec.File { return spec.File{Name: name, Source: []byte(source)} }

func runSource(t testing.TB, opts spec.Options, source string) *record {
	return runFiles(t, opts, file("x_spec.lua", source))
}

func find(t testing.TB, paths ...string) []spec.File {
	t.Helper()
	files, err := spec.Find(paths, "")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// gameValues adds typed(t), a userdata with a hidden metatable whose snapshot is t, and id(text).
func gameValues(vm *lua51.VM, _ spec.File) (spec.Extension, error) {
	meta := vm.L.NewTable()
	meta.RawSetString("__metatable", lua.LFalse)
	meta.RawSetString("__plain", vm.L.NewFunction(func(L *lua.LState) int {
		L.Push(L.CheckUserData(1).Value.(*lua.LTable))
		return 1
	}))
	vm.L.SetGlobal("typed", vm.L.NewFunction(func(L *lua.LState) int {
		L.Push(&lua.LUserData{Value: L.CheckTable(1), Metatable: meta})
		return 1
	}))
	vm.L.SetGlobal("id", vm.L.NewFunction(func(L *lua.LState) int {
		n, err := strconv.ParseInt(L.CheckString(1), 10, 64)
		if err != nil {
			lua51.Raise(L, err)
		}
		L.Push(lua51.ID(n))
		return 1
	}))
	return nil, nil
}

func errorText(err error) string {
	if err == nil {
		return "no error"
	}
	return err.Error()
}
