// Package ugc serves the game client's downloads: the LXFML and the icon of each brick-built model.
//
// This package is not offered to other programs.
package ugc

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/time/rate"

	"brickyard/formats/dds"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
	"brickyard/render"
)

const (
	iconSize     = 128
	storeTimeout = 30 * time.Second
)

var (
	errNoFile = errors.New("no such file")
	errBusy   = errors.New("too many files are being made")
)

// Store has the blueprints.
type Store interface {
	BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error)
}

// Options is what Files is made of. Store is required; other zero fields mean the defaults.
type Options struct {
	Store  Store
	Shapes render.Source
	Log    *slog.Logger
	// Workers is how many files are made at once. Default: a quarter of the cores, from 1 to 4.
	Workers int
	// Queue is how many more may wait before a download is told to try again. Default 256.
	Queue int
	// CacheBytes is how much is kept of the files that were made. Default 64 MiB.
	CacheBytes int
}

type key struct {
	id   wire.ObjectID
	kind wire.UgcKind
}

// file is one download in both of its packings. The size and MD5 are of the plain bytes.
type file struct {
	size      uint32
	md5       [md5.Size]byte
	sd0, gzip []byte
}

// job is a file being made. A nil file means that there is none.
type job struct {
	key
	done chan struct{}
	file *file
}

// Files makes downloads in the background, and keeps the latest.
type Files struct {
	opts     Options
	room     chan struct{} // a token for each job, waiting or running
	queue    chan *job
	ctx      context.Context // ends with Close
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	failures rate.Sometimes

	mu    sync.Mutex
	jobs  map[key]*job
	cache *cache
}

// NewFiles starts the workers.
func NewFiles(opts Options) *Files {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	opts.Workers = cmp.Or(opts.Workers, min(max(runtime.GOMAXPROCS(0)/4, 1), 4))
	jobs := opts.Workers + cmp.Or(opts.Queue, 256)
	f := &Files{
		opts: opts, room: make(chan struct{}, jobs), queue: make(chan *job, jobs),
		failures: rate.Sometimes{First: 10, Interval: 10 * time.Second},
		jobs:     map[key]*job{}, cache: newCache(cmp.Or(opts.CacheBytes, 64<<20)),
	}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	for range opts.Workers {
		f.workers.Go(f.work)
	}
	return f
}

// Close waits for the files that are being made, and drops those that wait.
func (f *Files) Close() {
	f.cancel()
	f.workers.Wait()
}

// Describe gives the size and MD5 that a download will have, making it first if need be.
func (f *Files) Describe(ctx context.Context, id wire.ObjectID, kind wire.UgcKind) (size uint32, sum [md5.Size]byte, ok bool) {
	found, err := f.get(ctx, key{id, kind}, true)
	if err != nil {
		return 0, sum, false
	}
	return found.size, found.md5, true
}

func exists(kind wire.UgcKind) bool { return kind == wire.UgcLXFML || kind == wire.UgcDDS }

// get waits for a file until ctx ends; its making goes on after that. Unless patient, it does not wait for a full queue.
func (f *Files) get(ctx context.Context, k key, patient bool) (*file, error) {
	if !exists(k.kind) {
		return nil, errNoFile
	}
	j := f.find(k, false)
	if j == nil {
		if err := f.takeRoom(ctx, patient); err != nil {
			return nil, err
		}
		j = f.find(k, true)
	}
	if j.done != nil {
		select {
		case <-j.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-f.ctx.Done():
			return nil, f.ctx.Err()
		}
	}
	if j.file == nil {
		return nil, errNoFile
	}
	return j.file, nil
}

func (f *Files) takeRoom(ctx context.Context, patient bool) error {
	if !patient {
		select {
		case f.room <- struct{}{}:
			return nil
		default:
			return errBusy
		}
	}
	select {
	case f.room <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-f.ctx.Done():
		return f.ctx.Err()
	}
}

// find gives the job for a file, with no channel if it is over. Given room, it starts one or hands the room back.
func (f *Files) find(k key, hasRoom bool) *job {
	f.mu.Lock()
	defer f.mu.Unlock()
	j := f.jobs[k]
	if kept, ok := f.cache.get(k); ok {
		j = &job{file: kept}
	}
	switch {
	case !hasRoom:
	case j != nil:
		<-f.room
	default:
		j = &job{key: k, done: make(chan struct{})}
		f.jobs[k] = j
		f.queue <- j
	}
	return j
}

func (f *Files) work() {
	for f.ctx.Err() == nil {
		select {
		case <-f.ctx.Done():
		case j := <-f.queue:
			f.run(j)
		}
	}
}

func (f *Files) run(j *job) {
	ctx, cancel := context.WithTimeout(f.ctx, storeTimeout)
	defer cancel()
	stored, err := f.opts.Store.BlueprintData(ctx, j.id)
	// A blueprint never changes, so one that makes no file never will. The store may recover.
	final := err == nil
	if final {
		j.file, err = f.make(stored, j.kind)
	}
	if err != nil && f.ctx.Err() == nil {
		f.failures.Do(func() { f.opts.Log.Error("a blueprint cannot be downloaded", "blueprint", j.id, "error", err) })
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	if final {
		f.cache.put(j.key, j.file)
	}
	delete(f.jobs, j.key)
	<-f.room
	close(j.done)
}

func (f *Files) make(stored []byte, kind wire.UgcKind) (made *file, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			made, err = nil, fmt.Errorf("panic: %v", cause)
		}
	}()
	plain, err := sd0.Unpack(stored, lxfml.MaxBytes)
	if err != nil {
		return nil, err
	}
	model, err := lxfml.Bricks(plain)
	if err != nil {
		return nil, err
	}
	if kind == wire.UgcDDS {
		view := render.ThreeQuarter(iconSize)
		view.Source = f.opts.Shapes
		picture, err := render.Draw(model, view)
		if err != nil {
			return nil, err
		}
		plain = dds.Encode(picture)
		stored = sd0.Pack(plain)
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(plain) // a buffer takes everything
	_ = zipper.Close()
	return &file{size: uint32(len(plain)), md5: md5.Sum(plain), sd0: stored, gzip: bytes.Clone(zipped.Bytes())}, nil
}
