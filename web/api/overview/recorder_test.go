package overview

import (
	"testing"
	"testing/synctest"
	"time"

	"brickyard/core"
)

func TestTheRecorderKeepsTwoMinutesBySecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r Recorder
		go r.Run(t.Context(), func() core.Stats { return core.Stats{Players: 3, Zones: 2} })
		r.Failed()
		time.Sleep(5*time.Minute + time.Second/2)
		r.Committed(4, 2*time.Millisecond)
		r.Committed(1, 6*time.Millisecond)
		r.Failed()
		time.Sleep(time.Second)

		past := r.seconds()
		want := Second{Players: 3, Zones: 2, Transactions: 5, Batches: 2, CommitMillis: 8, SlowestMillis: 6, Errors: 1}
		if len(past) != 120 || past[119] != want || past[0] != (Second{Players: 3, Zones: 2}) {
			t.Errorf("%d seconds from %+v to %+v", len(past), past[0], past[len(past)-1])
		}
	})
}
