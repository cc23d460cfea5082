package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
)

var (
	sampleHeader = Header{Schema: 3, Taken: time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC), Tables: []Table{
		{"empty", []string{"a"}, 0}, {"pairs", []string{"a", "b"}, 4}, {"single", []string{"c"}, 1}, {"last", []string{"d"}, 0},
	}}
	sampleRows = [][]any{
		{int64(math.MinInt64), int64(1<<60 + 1)}, {0.1, math.Inf(-1)}, {"", "a\x00\xff é"}, {[]byte{}, []byte{0, 255}}, {nil},
	}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(header Header, rows [][]any) ([]byte, error) {
	var file bytes.Buffer
	w, err := NewWriter(&file, header)
	for _, row := range rows {
		if err == nil {
			err = w.Write(row)
		}
	}
	if err == nil {
		err = w.Finish()
	}
	return file.Bytes(), err
}

func sample(t testing.TB) []byte {
	file, err := written(sampleHeader, sampleRows)
	check(t, err)
	return file
}

func opened(t testing.TB, file []byte) (*Backup, error) {
	return Open(t.Context(), bytes.NewReader(file), int64(len(file)))
}

// sealed is a file with a true checksum, whatever its body.
func sealed(t testing.TB, version, body string) []byte {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	check(t, err)
	file := encoder.EncodeAll([]byte(body), []byte(signature+version+"\n"))
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

func record(text string) string { return string(appendSized(nil, text)) }

var oneValue = record(`{"schema":1,"tables":[{"name":"t","columns":["a"],"rows":1}]}`)

func TestRowsReadBack(t *testing.T) {
	backup, err := opened(t, sample(t))
	check(t, err)
	if diff := cmp.Diff(sampleHeader, backup.Header); diff != "" {
		t.Error(diff)
	}
	var tables []string
	check(t, backup.Each(t.Context(), func(table *Table, row []any) error {
		if diff := cmp.Diff(sampleRows[len(tables)], row); diff != "" {
			t.Error(diff)
		}
		tables = append(tables, table.Name)
		return nil
	}))
	if got := strings.Join(tables, " "); got != "pairs pairs pairs pairs single" {
		t.Errorf("rows came from %s", got)
	}
}

func TestEveryFlipAndCutIsFound(t *testing.T) {
	file := sample(t)
	for at := range file {
		want := ErrDamaged
		if at < len(signature) {
			want = ErrNotBackup
		}
		if _, err := opened(t, file[:at]); !errors.Is(err, want) {
			t.Errorf("cut at %d: got %v, want %v", at, err, want)
		}
		for bit := range 8 {
			flipped := slices.Clone(file)
			flipped[at] ^= 1 << bit
			if _, err := opened(t, flipped); !errors.Is(err, want) {
				t.Errorf("bit %d of byte %d: got %v, want %v", bit, at, err, want)
			}
		}
	}
	if _, err := opened(t, append(file, 0)); !errors.Is(err, ErrDamaged) {
		t.Errorf("a byte added: got %v", err)
	}
}

func TestAChecksumIsNotEnough(t *testing.T) {
	for name, c := range map[string]struct {
		format, body string
		want         error
	}{
		"whole":             {"1", oneValue + record("\x00"), nil},
		"newer":             {"2", "anything", ErrNewer},
		"no format":         {"x", "anything", ErrNotBackup},
		"no schema":         {"1", record("{}"), ErrDamaged},
		"a row short":       {"1", oneValue, ErrDamaged},
		"a row over":        {"1", oneValue + record("\x00") + record("\x00"), ErrDamaged},
		"a value short":     {"1", oneValue + record(""), ErrDamaged},
		"a value over":      {"1", oneValue + record("\x00\x00"), ErrDamaged},
		"an unknown tag":    {"1", oneValue + record("\x09"), ErrDamaged},
		"half a real":       {"1", oneValue + record("\x02abcd"), ErrDamaged},
		"text past its row": {"1", oneValue + record("\x03\x05abcd"), ErrDamaged},
		"a huge row":        {"1", oneValue + "\xff\xff\xff\xff\xff\x01", ErrDamaged},
	} {
		if _, err := opened(t, sealed(t, c.format, c.body)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAFileThatChangesAfterOpeningIsFound(t *testing.T) {
	file := sealed(t, "1", oneValue+record("\x01\x02"))
	backup, err := opened(t, file)
	check(t, err)
	copy(file, sealed(t, "1", oneValue+record("\x01\x04")))
	if err := backup.Each(t.Context(), func(*Table, []any) error { return nil }); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingIsNotDamage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file := sample(t)
	if _, err := Open(ctx, bytes.NewReader(file), int64(len(file))); !errors.Is(err, context.Canceled) || errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAWriterKeepsToItsHeader(t *testing.T) {
	for want, rows := range map[string][][]any{
		"single has fewer rows":  sampleRows[:4],
		"more rows":              append(slices.Clone(sampleRows), []any{nil}),
		"1 values for 2 columns": {{nil}},
		"pairs.b holds a bool":   {{nil, true}},
	} {
		if _, err := written(sampleHeader, rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(oneValue + record("\x04\x02ab"))
	f.Fuzz(func(t *testing.T, body string) {
		backup, err := opened(t, sealed(t, "1", body))
		if err != nil {
			if !errors.Is(err, ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		w, err := NewWriter(io.Discard, backup.Header)
		check(t, err)
		check(t, backup.Each(t.Context(), func(_ *Table, row []any) error { return w.Write(row) }))
		check(t, w.Finish())
	})
}
