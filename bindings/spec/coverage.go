package spec

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"brickyard/bindings/lua51"
)

// WriteLCOV writes line coverage as an lcov tracefile.
func WriteLCOV(w io.Writer, coverage *lua51.Coverage) error {
	out := bufio.NewWriter(w)
	for _, file := range coverage.Files() {
		fmt.Fprintf(out, "SF:%s\n", oneLine(file.Name))
		for _, line := range file.Lines {
			fmt.Fprintf(out, "DA:%d,%d\n", line.Line, line.Hits)
		}
		fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", len(file.Lines), linesHit(file))
	}
	return out.Flush()
}

// WriteCoverage writes a table for the terminal: each file's share of lines run, and the lines it missed.
func WriteCoverage(w io.Writer, coverage *lua51.Coverage) error {
	files := coverage.Files()
	width := len("total")
	for _, file := range files {
		width = max(width, len(file.Name))
	}
	out := bufio.NewWriter(w)
	row := func(name string, hit, lines int, missed string) {
		text := fmt.Sprintf("%-*s  %5.1f%%  %5d/%-5d  %s", width, oneLine(name), percent(hit, lines), hit, lines, missed)
		fmt.Fprintln(out, strings.TrimRight(text, " "))
	}
	allHit, allLines := 0, 0
	for _, file := range files {
		row(file.Name, linesHit(file), len(file.Lines), missedLines(file.Lines))
		allHit, allLines = allHit+linesHit(file), allLines+len(file.Lines)
	}
	row("total", allHit, allLines, "")
	return out.Flush()
}

// percent rounds down, so that 100.0 means every line.
func percent(hit, lines int) float64 {
	if lines == 0 {
		return 100
	}
	return float64(hit*1000/lines) / 10
}

func linesHit(file lua51.FileCoverage) (hit int) {
	for _, line := range file.Lines {
		if line.Hits > 0 {
			hit++
		}
	}
	return hit
}

// missedLines is text such as "missed 4, 9-12". A range may span lines that hold no code.
func missedLines(lines []lua51.LineCoverage) string {
	var ranges []string
	for i := 0; i < len(lines); i++ {
		if lines[i].Hits > 0 {
			continue
		}
		first := i
		for i+1 < len(lines) && lines[i+1].Hits == 0 {
			i++
		}
		text := strconv.Itoa(lines[first].Line)
		if i > first {
			text += "-" + strconv.Itoa(lines[i].Line)
		}
		ranges = append(ranges, text)
	}
	if ranges == nil {
		return ""
	}
	return "missed " + strings.Join(ranges, ", ")
}
