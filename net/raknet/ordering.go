package raknet

const maxEarlyMessages = 4096

type place struct {
	channel uint8
	index   uint32
}

// ordering puts each channel's ordered messages back in order, and weeds out
// sequenced ones that a newer one has overtaken.
type ordering struct {
	nextOrdered   [channels]uint32
	nextSequenced [channels]uint32
	early         map[place][]byte
	cost          int
}

// isNext reports whether m is the ordered message its channel waits for.
func (o *ordering) isNext(m *message) bool {
	return m.reliability == ReliableOrdered && m.index == o.nextOrdered[m.channel]
}

// has reports whether an ordered message was delivered or is waiting its turn.
func (o *ordering) has(m *message) bool {
	return ahead(m.index, o.nextOrdered[m.channel]) < 0 || o.early[place{m.channel, m.index}] != nil
}

// hold keeps a payload that came before its turn.
func (o *ordering) hold(m *message, payload []byte) {
	if o.early == nil {
		o.early = map[place][]byte{}
	}
	o.early[place{m.channel, m.index}] = payload
	o.cost += len(payload) + entryCost
}

// advance moves a channel on by one, and returns the payload whose turn that
// makes it, if it is here.
func (o *ordering) advance(channel uint8) []byte {
	o.nextOrdered[channel]++
	at := place{channel, o.nextOrdered[channel]}
	payload := o.early[at]
	if payload != nil {
		delete(o.early, at)
		o.cost -= len(payload) + entryCost
	}
	return payload
}

// supersedes reports whether a sequenced message is its channel's newest, and
// if so records it.
func (o *ordering) supersedes(m *message) bool {
	if ahead(m.index, o.nextSequenced[m.channel]) < 0 {
		return false
	}
	o.nextSequenced[m.channel] = m.index + 1
	return true
}
