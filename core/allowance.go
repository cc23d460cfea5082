package core

import "fmt"

// allowance is how much may still follow from a post, so that no chain goes on for ever.
//
// Posts divide what is left of both numbers among those that they cause. Only a repeat, the one post that
// has the name of the post that caused it, gets posts afresh, and it takes all the repeats but one. So a
// chain has at most posts × (repeats + 1) posts, and the repeats themselves.
type allowance struct{ posts, repeats int }

var fullAllowance = allowance{posts: 2000, repeats: 1000}

// repeatUnit puts both numbers in [Post.Allowance].
const repeatUnit = 10_000

func (a allowance) pack() int { return a.repeats*repeatUnit + a.posts }

// shareAllowance passes a post's allowance on to the posts that its listeners sent.
func (tx *Tx) shareAllowance(handled Post) error {
	left := allowance{posts: handled.Allowance % repeatUnit, repeats: handled.Allowance / repeatUnit}
	var sent, namesakes []int
	for i, row := range tx.rows {
		if post, ok := row.(Post); ok {
			if sent = append(sent, i); post.Name == handled.Name {
				namesakes = append(namesakes, i)
			}
		}
	}
	if len(sent) > left.posts {
		return fmt.Errorf("posts keep causing more posts: the listeners to %s sent %d, and its share of the chain's %d is %d. "+
			"A listener that posts its own name once passes its whole share on, up to %d times; for something that never ends, use every()",
			handled.Name, len(sent), fullAllowance.posts, left.posts, fullAllowance.repeats)
	}
	repeats := len(namesakes) == 1 && left.repeats > 0
	for _, i := range sent {
		share := allowance{posts: left.posts/len(sent) - 1}
		if !repeats {
			share.repeats = left.repeats / len(sent)
		} else if i == namesakes[0] {
			share = allowance{posts: left.posts, repeats: left.repeats - 1}
		}
		post := tx.rows[i].(Post)
		post.Allowance = share.pack()
		tx.rows[i] = post
	}
	return nil
}
