package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"brickyard/gateway/trace"
)

type traceFlags struct {
	Trace     string `placeholder:"PLAYER" help:"Write the packets of this account or character as JSON lines, without passwords and keys."`
	TraceFile string `placeholder:"FILE" help:"Where --trace adds its lines (default trace.jsonl in the data folder)."`
}

// startTrace gives a nil tracer if nobody is to be traced.
func (f traceFlags) startTrace(dataFolder string, log *slog.Logger) (tracer *trace.Tracer, stop func(), err error) {
	if f.Trace == "" {
		return nil, func() {}, nil
	}
	path := cmp.Or(f.TraceFile, filepath.Join(dataFolder, "trace.jsonl"))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, nil, fmt.Errorf("--trace: %w", err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, nil, fmt.Errorf("--trace: %w", err)
	}
	log.Info("tracing", "player", f.Trace, "file", path)
	tracer = trace.New(f.Trace, file, log)
	return tracer, func() {
		tracer.Close()
		_ = file.Close() // each write has been checked
	}, nil
}
