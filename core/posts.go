package core

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxPostBytes limits a post's data, as JSON.
	MaxPostBytes = 64 << 10
	// maxPostsPerTx stops a script that posts in a loop.
	maxPostsPerTx = 1000
	// postSlice is how long a zone handles posts before it turns to its players' messages again.
	postSlice = 20 * time.Millisecond
	// retryPostsAfter is how soon a zone looks again when it could not read or store posts.
	retryPostsAfter = time.Second
)

// Post sends an event to a character, a property or [WorldID]. It is stored with this transaction's changes.
func (tx *Tx) Post(target wire.ObjectID, name, data string) error {
	if target != WorldID && target&storedBit == 0 {
		return fmt.Errorf("%d is not the id of a character or a property", target)
	}
	if len(data) > MaxPostBytes {
		return fmt.Errorf("a post holds %d bytes at most, and this one has %d", MaxPostBytes, len(data))
	}
	if tx.posts == maxPostsPerTx {
		return fmt.Errorf("one action can send %d posts at most", maxPostsPerTx)
	}
	id, err := tx.newID()
	if err != nil {
		return err
	}
	set(tx, &tx.posts, tx.posts+1)
	tx.write(Post{ID: id, Target: target, Name: name, Data: data, Sent: tx.now, Allowance: fullAllowance.pack()})
	return nil
}

// postTurns is who has posts waiting in a zone. They are handled a slice of time at once.
type postTurns struct {
	targets []wire.ObjectID
	queued  bool // the next turn is in the mailbox
}

// handlePostsInTurns begins on what is waiting for the property or for players here, and leaves what
// does not fit in one turn until the messages that came meanwhile have been handled.
func (z *Zone) handlePostsInTurns(targets ...wire.ObjectID) {
	turns := &z.postTurns
	for _, target := range targets {
		if !slices.Contains(turns.targets, target) {
			turns.targets = append(turns.targets, target)
		}
	}
	if turns.queued || len(turns.targets) == 0 {
		return
	}
	turns.queued = true
	for end := z.world.clock.Now().Add(postSlice); len(turns.targets) > 0 && z.world.clock.Now().Before(end); {
		target := turns.targets[0]
		turns.targets = turns.targets[1:]
		if !z.handleSomePosts(target, func() bool { return true }) {
			turns.targets = append(turns.targets, target)
		}
	}
	// Even with nothing left, so that a run of wake-ups cannot take a turn each.
	z.post(func() {
		turns.queued = false
		z.handlePostsInTurns()
	})
}

// handlePosts runs all that is waiting for an arriving player, unless they are told to go meanwhile.
func (z *Zone) handlePosts(player wire.ObjectID) {
	z.handleSomePosts(player, func() bool { return z.Player(player).session.isEnding() })
}

// handleSomePosts runs a target's posts for one slice of time, and after that until stop says so. The store
// is the only queue: a post leaves it in the same commit as its handler's changes, so it is handled exactly once.
func (z *Zone) handleSomePosts(target wire.ObjectID, stop func() bool) (finished bool) {
	p := z.Player(target)
	if z.closed || (p == nil && target != z.property.ID) {
		return true
	}
	began := z.world.clock.Now()
	posts := z.readPosts(target)
	read := z.world.clock.Now()
	end := read.Add(max(postSlice, read.Sub(began))) // or a long queue would be read more than handled
	for _, post := range posts {
		if _, seen := z.seenPosts[post.ID]; seen || (post.Name == keptLine && p != nil && p.session.summoned) {
			continue
		}
		z.handlePost(post, p)
		if p != nil && p.phase == gone {
			break
		}
		if z.world.clock.Now().After(end) && stop() {
			return false
		}
	}
	return true
}

func (z *Zone) readPosts(target wire.ObjectID) []Post {
	if z.stalled {
		z.handlePostsLater()
		return nil
	}
	ctx, cancel := storeContext()
	defer cancel()
	posts, err := z.world.store.Posts(ctx, target)
	if err != nil {
		z.world.failures.log(z, slog.LevelError, "reading posts", "posts could not be read, and wait", "error", err)
		z.handlePostsLater()
		return nil
	}
	return posts
}

func (z *Zone) handlePostsLater() {
	z.posts.set(z.world.clock, &z.mail, z.world.clock.Now().Add(retryPostsAfter), func() { z.guard(z.handleAllPosts) })
}

func (z *Zone) handlePost(post Post, p *Player) {
	err := z.transact("post "+post.Name, p, func(tx *Tx) error {
		tx.write(HandledPost{ID: post.ID})
		if p != nil && post.Name == string(CharacterCreated) {
			return tx.raise(Event{Name: CharacterCreated, Player: p})
		}
		if p != nil && post.Name == keptLine {
			return tx.tellKeptLine(p, post)
		}
		if p != nil && post.Name == UploadPost {
			return tx.receiveUpload(p, post)
		}
		if err := tx.rules().Deliver(post, p); err != nil {
			return err
		}
		return tx.shareAllowance(post)
	})
	if z.seenPosts == nil {
		z.seenPosts = map[wire.ObjectID]bool{}
	}
	z.seenPosts[post.ID] = err == nil
	if err == nil {
		z.afterStored(func() { z.post(func() { delete(z.seenPosts, post.ID) }) })
	}
}

// retryPosts gives the posts that failed another try.
func (z *Zone) retryPosts() {
	if z.forgetFailedPosts() {
		z.handleAllPosts()
	}
}

func (z *Zone) handleAllPosts() {
	targets := []wire.ObjectID{z.property.ID}
	for _, p := range z.players {
		targets = append(targets, p.ID)
	}
	z.handlePostsInTurns(targets...)
}

func (z *Zone) forgetFailedPosts() (forgot bool) {
	before := len(z.seenPosts)
	maps.DeleteFunc(z.seenPosts, func(_ wire.ObjectID, handled bool) bool { return !handled })
	return len(z.seenPosts) < before
}
