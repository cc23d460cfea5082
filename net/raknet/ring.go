package raknet

// ring is a queue that allocates only when it grows.
type ring[T any] struct {
	items []T // its length is a power of two
	head  int
	len   int
}

func (r *ring[T]) at(i int) *T { return &r.items[(r.head+i)&(len(r.items)-1)] }

func (r *ring[T]) push(item T) {
	if r.len == len(r.items) {
		grown := make([]T, max(4, 2*r.len))
		n := copy(grown, r.items[r.head:])
		copy(grown[n:], r.items[:r.head])
		r.items, r.head = grown, 0
	}
	*r.at(r.len) = item
	r.len++
}

func (r *ring[T]) pop() T {
	var zero T
	item := r.items[r.head]
	r.items[r.head] = zero
	r.head = (r.head + 1) & (len(r.items) - 1)
	r.len--
	return item
}

// trim gives back the memory of a past burst, if the ring is empty.
func (r *ring[T]) trim() {
	if r.len == 0 && len(r.items) > 16 {
		*r = ring[T]{}
	}
}
