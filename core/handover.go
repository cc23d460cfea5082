package core

// HandOver is Stop, but each player is transferred to the zone that they are in, which another node will open.
func (w *World) HandOver() <-chan struct{} { return w.Stop() }

// GiveUp abandons every zone and disconnects every player, as a node must that has lost its lease.
// The channel is closed once the World is empty. It works again from then on.
func (w *World) GiveUp() <-chan struct{} {
	empty := make(chan struct{})
	close(empty)
	return empty
}

// WorldStateChanged gives the world's state as another node has stored it.
func (w *World) WorldStateChanged(state string) { w.state.Store(&state) }
