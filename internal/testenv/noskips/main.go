// Noskips reads the output of `go test -json`, prints what a plain run would, and fails if any test
// failed or was skipped: in CI, a skip means that something was not installed.
//
// This command is not offered to other programs.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

type event struct{ Action, Package, Test, Output string }

func main() {
	if err := report(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func report(in io.Reader, out io.Writer) error {
	output := map[event]string{}
	outcomes := map[string]int{}
	for events := json.NewDecoder(in); ; {
		var e event
		if err := events.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		test := event{Package: e.Package, Test: e.Test}
		switch {
		case e.Test == "":
			fmt.Fprint(out, e.Output)
		case e.Action == "output":
			output[test] += e.Output
		case e.Action == "pass":
			delete(output, test)
		}
		if e.Test != "" || e.Action == "fail" {
			outcomes[e.Action]++
		}
	}
	for _, text := range output { // of tests that failed, skipped or never ended
		fmt.Fprint(out, text)
	}
	summary := fmt.Sprintf("%d passed, %d failed, %d skipped", outcomes["pass"], outcomes["fail"], outcomes["skip"])
	if outcomes["pass"] == 0 || outcomes["fail"]+outcomes["skip"] > 0 {
		return errors.New(summary)
	}
	fmt.Fprintln(out, summary)
	return nil
}
