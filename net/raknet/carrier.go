package raknet

import "net/netip"

// A batch is how many datagrams an endpoint reads or writes at a time. Each
// takes a buffer, and one process may have dialled thousands of connections.
const (
	listenerBatch = 32
	dialerBatch   = 4
)

// readSize is one over the limit, to notice a longer datagram.
const readSize = maxDatagramIn + 1

// parcel is a datagram on its way out.
type parcel struct {
	to   netip.AddrPort
	data []byte
}

// A carrier moves datagrams over a link. One goroutine reads, and one writes.
type carrier interface {
	// read hands on at least one datagram, or fails. The bytes are only lent.
	read(handle func(from netip.AddrPort, b []byte)) error
	// write sends at least the first parcel and says how many, or fails to send the first.
	write(parcels []parcel) (int, error)
}

// plainCarrier works on any link, a datagram at a time.
type plainCarrier struct {
	link Link
	buf  [readSize]byte
}

func (p *plainCarrier) read(handle func(netip.AddrPort, []byte)) error {
	n, from, err := p.link.ReadFromUDPAddrPort(p.buf[:])
	if err == nil {
		handle(plainIPv4(from), p.buf[:n])
	}
	return err
}

func (p *plainCarrier) write(parcels []parcel) (int, error) {
	if _, err := p.link.WriteToUDPAddrPort(parcels[0].data, parcels[0].to); err != nil {
		return 0, err
	}
	return 1, nil
}

// outbox collects the writer's datagrams until they leave together.
type outbox struct {
	parcels []parcel
	bufs    [][maxDatagramOut]byte
}

func newOutbox(batch int) outbox {
	return outbox{parcels: make([]parcel, 0, batch), bufs: make([][maxDatagramOut]byte, batch)}
}

// nextBuffer is where to build the next parcel.
func (o *outbox) nextBuffer() []byte { return o.bufs[len(o.parcels)][:0] }

func (o *outbox) isFull() bool { return len(o.parcels) == len(o.bufs) }
