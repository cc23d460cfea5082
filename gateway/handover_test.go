package gateway

import (
	"testing"
	"time"
)

func TestAClientThatWasOnItsWayToAStoppingNodeIsSentOn(t *testing.T) {
	f := startFleet(t, Options{})
	f.a.addAccount("Ann")
	key := f.a.tryLogin("Ann", password).SessionKey

	f.a.HandOver(t.Context())
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		f.a.shutDown()
	}()
	time.Sleep(arrivalGrace / 5)
	f.a.validate("Ann", key).follows(f.b).list()
	<-closed
}
