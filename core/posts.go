package core

import (
	"fmt"
	"log/slog"
	"maps"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxPostBytes limits a post's data, as JSON.
	MaxPostBytes = 64 << 10
	// maxPostsPerTx stops a script that posts in a loop.
	maxPostsPerTx = 1000
	// postAllowance is how many posts may follow from one that an action sent.
	postAllowance = 2000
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
	tx.write(Post{ID: id, Target: target, Name: name, Data: data, Sent: tx.now, Allowance: postAllowance})
	return nil
}

// handlePosts runs what is waiting for the property or for a player here. The store is the only
// queue: a post leaves it in the same commit as its handler's changes, so it is handled exactly once.
func (z *Zone) handlePosts(target wire.ObjectID) {
	p := z.Player(target)
	if z.closed || (p == nil && target != z.property.ID) {
		return
	}
	if z.stalled {
		z.handlePostsLater()
		return
	}
	ctx, cancel := storeContext()
	defer cancel()
	posts, err := z.world.store.Posts(ctx, target)
	if err != nil {
		z.world.failures.log(z, slog.LevelError, "reading posts", "posts could not be read, and wait", "error", err)
		z.handlePostsLater()
		return
	}
	for _, post := range posts {
		if _, seen := z.seenPosts[post.ID]; !seen && (p == nil || p.phase != gone) {
			z.handlePost(post, p)
		}
	}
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

// shareAllowance divides what is left of a post's allowance among the posts that its listeners sent.
func (tx *Tx) shareAllowance(handled Post) error {
	if tx.posts > handled.Allowance {
		return fmt.Errorf("posts keep causing more posts, %d of them by now; for something that repeats, use every()", postAllowance)
	}
	for i, row := range tx.rows {
		if post, ok := row.(Post); ok {
			post.Allowance = handled.Allowance/tx.posts - 1
			tx.rows[i] = post
		}
	}
	return nil
}

// retryPosts gives the posts that failed another try.
func (z *Zone) retryPosts() {
	if z.forgetFailedPosts() {
		z.handleAllPosts()
	}
}

func (z *Zone) handleAllPosts() {
	z.handlePosts(z.property.ID)
	for _, p := range z.players {
		z.handlePosts(p.ID)
	}
}

func (z *Zone) forgetFailedPosts() (forgot bool) {
	before := len(z.seenPosts)
	maps.DeleteFunc(z.seenPosts, func(_ wire.ObjectID, handled bool) bool { return !handled })
	return len(z.seenPosts) < before
}
