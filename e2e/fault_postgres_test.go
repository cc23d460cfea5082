package e2e

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"testing"

	"brickyard/internal/testenv/pgtest"
)

func TestPostgresRestartsWhileASaveWaits(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Start(t)
	c := postgresSite(t, cluster.NewDatabase(t)).stage("Ann", "Bob")
	ann, bob := c.builders[0], c.builders[1]
	save := c.prepareSave(ann)

	cluster.Stop()
	save.send()
	save.outlastsAStall()
	check(t, bob.Say(bob.ctx, "still here"))

	cluster.Start()
	check(t, <-save.ended)
	c.carriesOn()
}

func TestPostgresCrashesWhileEveryoneBuilds(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Start(t)
	c := postgresSite(t, cluster.NewDatabase(t)).stage("Ann", "Bob", "Cat", "Dan")
	c.restart()

	var enough atomic.Bool
	ended := make(chan error, 1)
	go func() {
		ended <- together(c.builders, func(b *builder) error { return b.play(func() bool { return !enough.Load() }) })
	}()
	awaitProgress := func() {
		for _, b := range c.builders {
			more := b.confirmed.Load() + 10
			c.eventually(b.name+" builds", func() bool { return b.confirmed.Load() >= more || len(ended) > 0 })
		}
	}
	awaitProgress()
	cluster.Crash()
	c.awaitHealth(http.StatusServiceUnavailable)
	cluster.Start()
	awaitProgress()
	enough.Store(true)
	check(t, <-ended)
	c.carriesOn()
}

func TestACommitWhoseOutcomeIsUnknownIsStoredOnce(t *testing.T) {
	t.Parallel()
	site := postgresSite(t, postgres.NewDatabase(t))
	relay, relayed := startRelay(t, site.source)
	site.flags = []string{"--db", relayed}
	c, database := site.stage("Ann", "Bob"), site.connect()
	rows := func() (models, ledger int) {
		check(t, database.QueryRow(`SELECT (SELECT COUNT(*) FROM placed_models), (SELECT COUNT(*) FROM ledger)`).Scan(&models, &ledger))
		return models, ledger
	}
	save := c.prepareSave(c.builders[0])
	before, _ := rows()

	relay.cutAtCommit.Store(true)
	save.send()
	c.awaitHealth(http.StatusServiceUnavailable)
	models, ledger := rows()
	equal(t, "models that are stored, unknown to the server", models-before, len(save.models))
	save.isUnanswered()

	relay.down.Store(false)
	check(t, <-save.ended)
	modelsNow, ledgerNow := rows()
	equal(t, "models and ledger rows once the commit has been sent again", []int{modelsNow, ledgerNow}, []int{models, ledger})
	c.carriesOn()
}

// relay stands between a server and its PostgreSQL.
type relay struct {
	// cutAtCommit drops the next connection that has stored something, before it hears so, and sets down.
	cutAtCommit atomic.Bool
	down        atomic.Bool // new connections are dropped
}

// startRelay gives the URL by which the database is reached through it.
func startRelay(t *testing.T, database string) (*relay, string) {
	address, err := url.Parse(database)
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r, target := &relay{}, address.Host
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(near, target)
		}
	}()
	address.Host = listener.Addr().String()
	return r, address.String()
}

func (r *relay) carry(near net.Conn, target string) {
	defer near.Close()
	if r.down.Load() {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	go func() {
		_, _ = io.Copy(far, near)
		_ = far.Close()
	}()

	const commandComplete = 'C'
	for inserted := false; ; {
		kind, body, whole := readAnswer(far)
		if whole == nil {
			return
		}
		if kind == commandComplete && bytes.HasPrefix(body, []byte("COMMIT")) {
			if inserted && r.cutAtCommit.CompareAndSwap(true, false) {
				r.down.Store(true)
				return
			}
			inserted = false
		}
		inserted = inserted || kind == commandComplete && bytes.HasPrefix(body, []byte("INSERT"))
		if _, err := near.Write(whole); err != nil {
			return
		}
	}
}

// readAnswer reads one of PostgreSQL's messages: a letter, a length that counts itself, and a body.
func readAnswer(from io.Reader) (kind byte, body, whole []byte) {
	const header = 5
	whole = make([]byte, header)
	if _, err := io.ReadFull(from, whole); err != nil {
		return 0, nil, nil
	}
	whole = append(whole, make([]byte, binary.BigEndian.Uint32(whole[1:])-4)...)
	if _, err := io.ReadFull(from, whole[header:]); err != nil {
		return 0, nil, nil
	}
	return whole[0], whole[header:], whole
}
