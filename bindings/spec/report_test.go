package spec_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"regexp"
	"strings"
	"testing"

	"brickyard/bindings/spec"
)

// The failing test's name and message try to pass for the markup of each format.
const (
	awkwardName = "<b> & \"q\" # TODO\nok 9 - é"
	awkward     = `it("passes", function() end)
		it("<b> & \"q\" # TODO\nok 9 - é", function() assert(false, "]]></failure>\n1..1\27[0m\255") end)
		it("raises", function() error "boom" end)
		pending "later"`
)

func report(t *testing.T, format string, how spec.ReportOptions, opts spec.Options) string {
	t.Helper()
	var out strings.Builder
	reporter, err := spec.NewReporter(format, &out, how)
	if err != nil {
		t.Fatal(err)
	}
	spec.Run(t.Context(), []spec.File{file("x_spec.lua", awkward)}, opts, reporter)
	return out.String()
}

func TestJUnitParsesBack(t *testing.T) {
	var document struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Name    string    `xml:"name,attr"`
			Line    int       `xml:"line,attr"`
			Failure string    `xml:"failure"`
			Error   string    `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(report(t, "JUnit", spec.ReportOptions{}, spec.Options{})), &document); err != nil {
		t.Fatal(err)
	}
	equal(t, []int{4, 1, 1, 4}, []int{document.Tests, document.Failures, document.Errors, len(document.Cases)})
	equal(t, awkwardName, document.Cases[1].Name)
	equal(t, 2, document.Cases[1].Line)
	contains(t, document.Cases[1].Failure, "x_spec.lua:2: ]]></failure>\n1..1\\027[0m")
	contains(t, document.Cases[2].Error, "x_spec.lua:3: boom")
	equal(t, true, document.Cases[0].Skipped == nil && document.Cases[3].Skipped != nil)
}

func TestJSONParsesBack(t *testing.T) {
	type result struct{ Name, Message string }
	type document struct{ Successes, Failures, Errors, Pendings []result }
	var got document
	if err := json.Unmarshal([]byte(report(t, "json", spec.ReportOptions{}, spec.Options{})), &got); err != nil {
		t.Fatal(err)
	}
	equal(t, document{
		[]result{{"passes", ""}},
		[]result{{awkwardName, "x_spec.lua:2: ]]></failure>\n1..1\x1b[0m\uFFFD"}},
		[]result{{"raises", "x_spec.lua:3: boom"}},
		[]result{{"later", ""}},
	}, got)
}

func TestTAPParsesBack(t *testing.T) {
	point := regexp.MustCompile(`^(ok|not ok) (\d+) - (?:[^#\\]|\\.)*(?:# (\w+).*)?$`)
	var got []string
	for line := range strings.Lines(report(t, "tap", spec.ReportOptions{Verbose: true}, spec.Options{})) {
		line = strings.TrimSuffix(line, "\n")
		if m := point.FindStringSubmatch(line); m != nil {
			got = append(got, strings.Join(m[1:], ","))
		} else if !strings.HasPrefix(line, "#") {
			got = append(got, line)
		}
	}
	equal(t, []string{"ok,1,", "not ok,2,", "not ok,3,", "ok,4,SKIP", "1..4"}, got)
}

func TestTerminals(t *testing.T) {
	plain := report(t, "plainTerminal", spec.ReportOptions{Color: true}, spec.Options{})
	contains(t, plain, "+-*.\n1 success / 1 failure / 1 error / 1 pending : ",
		"Error -> x_spec.lua:3\nraises\nx_spec.lua:3: boom\n", "Pending -> x_spec.lua:4\nlater\n")
	equal(t, false, strings.Contains(plain, "\x1b") || strings.Contains(plain, "traceback"))
	contains(t, report(t, "utfterminal", spec.ReportOptions{Color: true, Verbose: true}, spec.Options{Shuffle: true, Seed: 7}),
		"\x1b[32m●\x1b[0m", "stack traceback:", "--seed=7")
	contains(t, report(t, "gtest", spec.ReportOptions{}, spec.Options{}), "[       OK ] x_spec.lua:1: passes (",
		"[  PASSED  ] 1 test.\n", "[  ERROR   ] 1 test, listed below:\n[  ERROR   ] x_spec.lua:3: raises\n")
}

func TestEveryFormatListsAlike(t *testing.T) {
	for _, format := range spec.Formats {
		equal(t, "x_spec.lua:1: passes\nx_spec.lua:3: raises\n",
			report(t, format, spec.ReportOptions{}, spec.Options{List: true, Filter: []string{"ses$"}}))
	}
}

func TestAnUnknownFormatIsRefused(t *testing.T) {
	_, err := spec.NewReporter("junti", io.Discard, spec.ReportOptions{})
	contains(t, errorText(err), `"junti"`, `did you mean "junit"`)
}

func TestAReportThatCannotBeWrittenFailsTheRun(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	reporter, _ := spec.NewReporter("tap", writer, spec.ReportOptions{})
	summary := spec.Run(t.Context(), []spec.File{file("x_spec.lua", passes)}, spec.Options{}, reporter)
	equal(t, []int{1, 1}, []int{summary.Successes, summary.ExitCode()})
}
