// Package wire reads and writes everything that LEGO Universe 1.10.64 sends above RakNet: packets,
// game messages and replicas.
//
// Each message is one struct. Its tags give the layout, and the reader, the writer, the JSON form and
// the schema ([Type]) all come from them. Make a message with [New], since many fields have a default
// other than zero:
//
//	m := wire.New[wire.PlaceModelResponse]()
//	m.Subject, m.Response = player, 14
//	packet, err := wire.Encode(m)
//
// A few game messages travel both ways under different headers, so a client encodes with [EncodeFrom].
//
// [Decode] is safe on any input: it does not panic, and checks every length against the bytes that
// remain before it allocates. All functions may be called from several goroutines.
package wire
