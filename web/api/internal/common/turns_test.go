package common

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitingForATurnIsBoundedInNumberAndTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, began, ends := NewTurns(1), time.Now(), make(chan error, mostWaiting)
		if err := turns.Take(t.Context()); err != nil {
			t.Fatal(err)
		}
		for range mostWaiting {
			go func() { ends <- turns.Take(t.Context()) }()
		}
		synctest.Wait()
		if err := turns.Take(t.Context()); !errors.Is(err, ErrBusy) || time.Since(began) != 0 {
			t.Errorf("one too many: %v after %v", err, time.Since(began))
		}
		turns.Done()
		if err := <-ends; err != nil {
			t.Errorf("the next in line: %v", err)
		}
		for range mostWaiting - 1 {
			if err := <-ends; !errors.Is(err, ErrBusy) || time.Since(began) != patience {
				t.Fatalf("the others: %v after %v", err, time.Since(began))
			}
		}
	})
}
