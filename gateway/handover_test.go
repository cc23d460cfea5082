package gateway

import (
	"context"
	"testing"
	"time"
)

func TestAClientThatWasOnItsWayToAStoppingNodeIsSentOn(t *testing.T) {
	f := startFleet(t, Options{ArrivalGrace: time.Hour})
	f.a.addAccount("Ann")
	key := f.a.tryLogin("Ann", password).SessionKey
	eventually(t, "the login's connection is over", func() bool { return len(f.a.allConnections()) == 0 })

	f.a.HandOver(t.Context())
	equal(t, f.a.expectsTransfers(time.Minute), true)
	grace, endGrace := context.WithCancel(t.Context())
	closed := make(chan error)
	go func() { closed <- f.a.Close(grace) }()
	defer func() { endGrace(); <-closed }()
	eventually(t, "it is closing", f.a.stopping.Load)
	f.a.validate("Ann", key).follows(f.b).list()
}
