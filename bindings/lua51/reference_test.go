package lua51

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"brickyard/internal/testenv"
)

// reporter runs a function, or takes a syntax error, and describes the outcome in one line.
// It also offers try(f, ...), which gives all of pcall's results as one value.
const reporter = `
local function show(v, depth)
  if v ~= v then return "nan" end
  if type(v) == "number" then return v == 0 and "0" or ("%.15g"):format(v) end
  if type(v) == "string" then return '"' .. v:gsub("[%c\128-\255]", function(c) return "\\" .. c:byte() end) .. '"' end
  if type(v) == "boolean" or v == nil then return tostring(v) end
  if type(v) ~= "table" or depth > 4 then return type(v) end
  local parts = {}
  for key, value in next, v do parts[#parts + 1] = show(key, depth + 1) .. "=" .. show(value, depth + 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local function list(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = show((select(i, ...)), 0) end
  return table.concat(parts, " ")
end
function all(...) return list(...) end
function try(...) return list(pcall(...)) end
return function(fn, problem) return fn and list(pcall(fn)) or "syntax " .. show(problem, 0) end
`

func quote(s string) string { return `"` + quoter.Replace(s) + `"` }

// compareWithReference runs each program here and in the reference interpreter.
func compareWithReference(t *testing.T, programs []string) (outcomes []string) {
	t.Helper()
	script := fmt.Sprintf("local report = loadstring(%s, '=report')()\n", quote(reporter))
	var calls strings.Builder
	for _, program := range programs {
		fmt.Fprintf(&calls, "print(report(loadstring(%s, '=t.lua')))\n", quote(program))
	}
	command := exec.CommandContext(t.Context(), testenv.Program(t, "lua5.1"), "-")
	command.Stdin = strings.NewReader(script + calls.String())
	output, err := command.CombinedOutput()
	outcomes = strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(output), "\r\n", "\n"), "\n"), "\n")
	if err != nil || len(outcomes) != len(programs) {
		t.Fatalf("the reference gave %d lines for %d programs: %v\n%.2000s", len(outcomes), len(programs), err, output)
	}

	vm := newVM(t, Options{Trusted: true})
	chunk, err := Compile("report", []byte(reporter), CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := vm.Call(vm.Function(chunk), 1)
	if err != nil {
		t.Fatal(err)
	}
	differences := 0
	for i, program := range programs {
		var got string
		vm.Begin(Budget{Steps: 50_000_000})
		if chunk, err := Compile("t.lua", []byte(program), CompileOptions{Guarded: i%2 == 0}); err != nil {
			got = outcome(vm, report[0], lua.LNil, lua.LString(err.Error()))
		} else {
			got = outcome(vm, report[0], vm.Function(chunk))
		}
		vm.End()
		if got != outcomes[i] {
			t.Errorf("%s\n     ours: %s\nreference: %s", program, got, outcomes[i])
			if differences++; differences == 25 {
				t.FailNow()
			}
		}
	}
	return outcomes
}

// A corpus file has one program to a line. An indented line continues the one above.
func TestCorpusAgreesWithTheReference(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no corpus")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var programs []string
			for line := range strings.Lines(string(text)) {
				if strings.HasPrefix(line, " ") {
					programs[len(programs)-1] += line
				} else {
					programs = append(programs, line)
				}
			}
			for i, got := range compareWithReference(t, programs) {
				if strings.HasPrefix(got, "syntax") && filepath.Base(file) != "syntax.txt" {
					t.Errorf("%s\ndoes not compile: %s", programs[i], got)
				}
			}
		})
	}
}
