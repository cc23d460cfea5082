package console

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/core"
	"brickyard/web/route"
)

func player(id int64) route.Caller { return route.Caller{Account: core.Account{ID: id}} }

func admit(t *testing.T, p *pace, caller route.Caller) (leave func(), err error) {
	leaveOwn, err := p.enter(t.Context(), caller)
	if err != nil {
		return nil, err
	}
	giveBack, err := p.share(t.Context(), caller)
	if err != nil {
		leaveOwn()
		return nil, err
	}
	return func() { giveBack(); leaveOwn() }, nil
}

func TestAPagesBurstIsSlowedAndNotRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newPace(Limits{}.withDefaults()), time.Now()
		for range 1400 {
			leave, err := admit(t, p, player(1))
			if err != nil {
				t.Fatal(err)
			}
			leave()
		}
		if took := time.Since(began).Round(100 * time.Millisecond); took != 2*time.Second {
			t.Errorf("it took %v", took)
		}

		time.Sleep(2 * sweepEvery)
		if _, err := admit(t, p, player(2)); err != nil || len(p.accounts.lanes) != 1 {
			t.Errorf("%d accounts are remembered: %v", len(p.accounts.lanes), err)
		}
	})
}

func TestNobodyCrowdsOutThoseAbove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPace(Limits{AtOnce: 1, InAll: 2}.withDefaults())
		stranger := func(n byte) route.Caller { return route.Caller{From: netip.AddrFrom4([4]byte{192, 0, 2, n})} }
		try := func(caller route.Caller, want route.Code) (leave func()) {
			t.Helper()
			leave, err := admit(t, p, caller)
			if (err == nil) != (want == "") || err != nil && route.Explain(err).Code != want {
				t.Fatalf("got %v, want %q", err, want)
			}
			return leave
		}
		try(stranger(1), "")
		try(stranger(1), route.TooManyTries)
		try(stranger(2), "")
		try(stranger(3), route.Busy)
		leave := try(player(1), "")
		try(player(1), route.TooManyTries)
		try(player(2), "")
		try(player(3), route.Busy)
		try(route.Caller{Account: core.Account{ID: 4, GMLevel: core.OperatorLevel}}, "")
		time.AfterFunc(time.Second, leave)
		try(player(3), "")
	})
}
