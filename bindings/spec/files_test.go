package spec_test

import (
	"os"
	"testing"
	"testing/fstest"

	"brickyard/bindings/spec"
)

func inFolderOf(t *testing.T, files map[string]string) {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

func TestFind(t *testing.T) {
	inFolderOf(t, map[string]string{
		"a_spec.lua": "", "a.lua": "", "a_spec.lua~": "", ".a_spec.lua": "", ".git/b_spec.lua": "",
		"my_spec/c.lua": "", "my_spec/d_spec.lua": "", "my_spec/e_test.lua": "",
	})
	if err := os.Symlink("..", "my_spec/loop"); err != nil {
		t.Log("without a loop of links:", err)
	}
	names := func(paths []string, pattern string, exclude ...string) (list []string) {
		files, err := spec.Find(paths, pattern, exclude...)
		if err != nil {
			return []string{err.Error()}
		}
		for _, f := range files {
			list = append(list, f.Name)
		}
		return list
	}
	equal(t, []string{"a_spec.lua", "my_spec/d_spec.lua"}, names([]string{"."}, ""))
	equal(t, []string{"a.lua", "a_spec.lua", "my_spec/d_spec.lua"}, names([]string{"a.lua", ".", "./a_spec.lua"}, ""))
	equal(t, []string{"my_spec/e_test.lua"}, names([]string{"."}, "^%a_t"))
	equal(t, []string{"a_spec.lua"}, names([]string{"."}, "", "^d", ""))
	contains(t, names([]string{"absent"}, "")[0], "absent")
	contains(t, names([]string{"."}, "[")[0], `pattern "["`)
}

func TestSearchPath(t *testing.T) {
	inFolderOf(t, map[string]string{"src/shop/price.lua": "return 5", "src/shop/init.lua": "return ..."})
	r := runSource(t, spec.Options{Require: spec.SearchPath("./src/?.lua;./src/?/init.lua")}, `it("finds", function()
		assert.same({ 5, "shop", false }, { require "shop.price", require "shop", (pcall(require, "absent")) })
	end)`)
	equal(t, []string{"success finds"}, r.outcomes())
}

func TestProfiles(t *testing.T) {
	config := file(".busted", `return {
		_all = { verbose = true, output = "TAP", lua = "luajit" },
		default = { ROOT = { "mods", "more" } },
		quick = { output = "json", tags = "fast", ["keep-going"] = false, seed = 7, pattern = { "_test" } },
		typo = { shufle = true },
		wrong = { seed = 1.5, tags = { 1 } },
	}`)
	for name, want := range map[string]spec.Profile{
		"": {Verbose: true, Output: "TAP", Paths: []string{"mods", "more"}},
		"quick": {Verbose: true, Output: "json", Pattern: "_test",
			Options: spec.Options{Tags: []string{"fast"}, NoKeepGoing: true, Seed: 7}},
	} {
		got, err := spec.ReadProfile(config, name)
		equal(t, "no error", errorText(err))
		equal(t, want, got)
	}
	for name, want := range map[string][]string{
		"quik":  {`no profile "quik"; did you mean "quick"`},
		"typo":  {`.busted: profile "typo": unknown key "shufle"; did you mean "shuffle"`},
		"wrong": {"seed must be a whole number", "tags must be a string or a list of strings"},
	} {
		_, err := spec.ReadProfile(config, name)
		contains(t, errorText(err), want...)
	}
	_, err := spec.ReadProfile(file(".busted", "return 1"), "")
	contains(t, errorText(err), "must return a table")
}
