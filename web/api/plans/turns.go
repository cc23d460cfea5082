package plans

import (
	"context"
	"sync"

	"brickyard/web/api/internal/common"
)

// fairTurns are turns at heavy work. An account has one request in line for them, so it never crowds out another's.
type fairTurns struct {
	ofAll common.Turns

	mutex  sync.Mutex
	inLine map[int64]chan struct{} // by account; closed when that request ends
}

func newFairTurns(atOnce int) *fairTurns {
	return &fairTurns{ofAll: common.NewTurns(atOnce), inLine: map[int64]chan struct{}{}}
}

func (f *fairTurns) take(ctx context.Context, account int64) (done func(), err error) {
	if err := f.enter(ctx, account); err != nil {
		return nil, err
	}
	if err := f.ofAll.Take(ctx); err != nil {
		f.leave(account)
		return nil, err
	}
	return func() { f.ofAll.Done(); f.leave(account) }, nil
}

// enter waits as long as the request does. The console bounds how many of an account's can.
func (f *fairTurns) enter(ctx context.Context, account int64) error {
	for ctx.Err() == nil {
		f.mutex.Lock()
		ended, busy := f.inLine[account]
		if !busy {
			f.inLine[account] = make(chan struct{})
		}
		f.mutex.Unlock()
		if !busy {
			return nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
		}
	}
	return common.ErrBusy
}

func (f *fairTurns) leave(account int64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	close(f.inLine[account])
	delete(f.inLine, account)
}
