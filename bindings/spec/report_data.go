package spec

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"
)

// junit writes one test suite for each file.
type junit struct{}

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr"`
	Line    int          `xml:"line,attr,omitempty"`
	Time    string       `xml:"time,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

func countJUnit(results []Result) junitCounts {
	var s Summary
	for _, r := range results {
		s.count(r.Status)
		s.Duration += r.Duration
	}
	return junitCounts{len(results), s.Failures, s.Errors, s.Pending, seconds(s.Duration)}
}

func newJUnitCase(r Result) junitCase {
	c := junitCase{Name: printable(r.Name), Class: r.File, File: r.File, Line: r.Line, Time: seconds(r.Duration)}
	text := printable(detail(r, true))
	headline, _, _ := strings.Cut(text, "\n")
	switch said := (&junitDetail{headline, text}); r.Status {
	case Failure:
		c.Failure = said
	case Error:
		c.Error = said
	case Pending:
		c.Skipped = said
	}
	return c
}

func (junit) each(io.Writer, int, Result) {}

func (junit) end(w io.Writer, results []Result, _ Summary) error {
	var files []string
	byFile := map[string][]Result{}
	for _, r := range results {
		if byFile[r.File] == nil {
			files = append(files, r.File)
		}
		byFile[r.File] = append(byFile[r.File], r)
	}
	document := struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}{junitCounts: countJUnit(results)}
	for _, file := range files {
		suite := junitSuite{Name: file, junitCounts: countJUnit(byFile[file])}
		for _, r := range byFile[file] {
			suite.Cases = append(suite.Cases, newJUnitCase(r))
		}
		document.Suites = append(document.Suites, suite)
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return nil
}

// jsonFormat writes one object, with a list for each status under busted's names.
type jsonFormat struct{}

type jsonResult struct {
	Name      string  `json:"name"`
	File      string  `json:"file"`
	Line      int     `json:"line,omitempty"`
	Duration  float64 `json:"duration"`
	Message   string  `json:"message,omitempty"`
	Traceback string  `json:"traceback,omitempty"`
}

func (jsonFormat) each(io.Writer, int, Result) {}

func (jsonFormat) end(w io.Writer, results []Result, s Summary) error {
	lists := [4][]jsonResult{{}, {}, {}, {}}
	for _, r := range results {
		lists[r.Status] = append(lists[r.Status],
			jsonResult{r.Name, r.File, r.Line, r.Duration.Seconds(), r.Message, r.Traceback})
	}
	return json.NewEncoder(w).Encode(struct {
		Successes []jsonResult `json:"successes"`
		Failures  []jsonResult `json:"failures"`
		Errors    []jsonResult `json:"errors"`
		Pendings  []jsonResult `json:"pendings"`
		Duration  float64      `json:"duration"`
		Seed      int64        `json:"seed,omitempty"`
	}{lists[Success], lists[Failure], lists[Error], lists[Pending], s.Duration.Seconds(), s.Seed})
}
