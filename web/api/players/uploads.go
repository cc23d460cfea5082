package players

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"brickyard/core"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

const (
	// An account may upload so many files at once, and then one in each period.
	uploadBurst = 20
	uploadEvery = 3 * time.Second
	// maxArriving is how many files are held in memory. An account has one of them at most.
	maxArriving = 8
)

// Upload is a model file.
type Upload struct {
	Subject
	Name string `query:"name" doc:"What to call the model."`
	File []byte `body:"16777216" doc:"An .lxf or .lxfml file of 16 MiB at most."`
}

// uploads decides whose file is taken in, before a byte of it is read.
type uploads struct {
	reading common.Turns

	mu       sync.Mutex
	rates    map[int64]*rate.Limiter // by account
	arriving map[int64]bool
}

func newUploads() *uploads {
	return &uploads{reading: common.NewTurns(1), rates: map[int64]*rate.Limiter{}, arriving: map[int64]bool{}}
}

func (u *uploads) admitting(upload route.Route) route.Route {
	serve := upload.Serve
	upload.Serve = func(w http.ResponseWriter, r *http.Request, caller route.Caller) error {
		if err := u.begin(caller.Account.ID, time.Now()); err != nil {
			return err
		}
		defer u.end(caller.Account.ID)
		return serve(w, r, caller)
	}
	return upload
}

func (u *uploads) begin(account int64, now time.Time) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	maps.DeleteFunc(u.rates, func(_ int64, l *rate.Limiter) bool { return l.TokensAt(now) >= uploadBurst })
	if u.rates[account] == nil {
		u.rates[account] = rate.NewLimiter(rate.Every(uploadEvery), uploadBurst)
	}
	switch {
	case u.arriving[account]:
		return route.Errorf(route.TooManyTries, "Your last upload is still arriving. Send one file at a time.")
	case len(u.arriving) == maxArriving:
		return common.ErrBusy
	case !u.rates[account].AllowN(now, 1):
		return route.Errorf(route.TooManyTries, "That is a lot of uploads. Wait a few seconds.")
	}
	u.arriving[account] = true
	return nil
}

func (u *uploads) end(account int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.arriving, account)
}

func (u *uploads) read(ctx context.Context, file []byte) (*core.Build, error) {
	if err := u.reading.Take(ctx); err != nil {
		return nil, err
	}
	defer u.reading.Done()
	build, err := core.ReadUpload(file)
	if err != nil {
		return nil, route.Errorf(route.BadRequest, "That file cannot be used: %v.", err)
	}
	return build, nil
}

func (a *api) upload(ctx context.Context, caller route.Caller, in Upload) (OrderReport, error) {
	if _, err := in.character(caller); err != nil {
		return OrderReport{}, err
	}
	if !caller.Owns(in.ID.Object()) {
		return OrderReport{}, route.Errorf(route.Forbidden, "A model can only be uploaded into your own bag.")
	}
	build, err := a.uploads.read(ctx, in.File)
	if err != nil {
		return OrderReport{}, err
	}
	return a.order(ctx, caller, in.Subject, core.Upload(build, cmp.Or(strings.TrimSpace(in.Name), "Uploaded model")))
}
