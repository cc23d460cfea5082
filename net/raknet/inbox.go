package raknet

import "bytes"

const (
	// entryCost is charged on top of each stored payload, so that limits on
	// bytes also bound the number of tiny messages.
	entryCost = 64

	chunkSize    = 4096
	smallPayload = 256
)

// inbox holds the game messages that wait for the reader.
type inbox struct {
	queue ring[[]byte]
	cost  int
	chunk []byte
}

// own copies a payload out of the read buffer. Small ones share an allocation,
// with their capacity cut so that appending to one cannot reach the next.
func (in *inbox) own(payload []byte) []byte {
	n := len(payload)
	if n > smallPayload {
		return bytes.Clone(payload)
	}
	if n > len(in.chunk) {
		in.chunk = make([]byte, chunkSize)
	}
	owned := in.chunk[:n:n]
	in.chunk = in.chunk[n:]
	copy(owned, payload)
	return owned
}

func (in *inbox) push(payload []byte) {
	in.queue.push(payload)
	in.cost += len(payload) + entryCost
}

// pop returns nil when nothing waits.
func (in *inbox) pop() []byte {
	if in.queue.len == 0 {
		return nil
	}
	payload := in.queue.pop()
	in.cost -= len(payload) + entryCost
	return payload
}
