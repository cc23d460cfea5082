package raknet

import (
	"encoding/binary"
	"net/netip"
)

// The first byte of an offline datagram or of a connection message.
const (
	idPing             = 0x00
	idOfflinePing      = 0x01
	idOfflinePingOpen  = 0x02 // answered only if a slot is free
	idPong             = 0x03
	idRequest          = 0x04
	idSecured          = 0x05
	idOpen             = 0x09
	idOpenReply        = 0x0a
	idOutOfBand        = 0x0d
	idAccepted         = 0x0e
	idFailed           = 0x0f
	idAlreadyConnected = 0x10
	idNewConnection    = 0x11
	idFull             = 0x12
	idDisconnect       = 0x13
	idBanned           = 0x16
	idWrongPassword    = 0x17
	idOfflinePong      = 0x1a
	idAdvertisement    = 0x1b

	// firstGameID keeps callers off the identifiers above, and off 0x0f and
	// 0x18, either of which sends the library's thread into an endless loop.
	firstGameID = 0x24
)

// Sizes with the identifier. The library ignores any other.
const (
	pingSize     = 5
	pongSize     = 9
	acceptedSize = 15
)

const offlineMarker = "\x00\xff\x00\xff\xfe\xfe\xfe\xfe\xfd\xfd\xfd\xfd\x78\x56\x34\x12"

// isOffline tells the two kinds of datagram apart: a connected one begins
// with acks or a sender time, so one of its top two bits is set.
func isOffline(b []byte) bool { return len(b) <= 2 || b[0] < 0x40 }

func appendAddress(b []byte, a netip.AddrPort) []byte {
	var ip [4]byte
	if a.Addr().Is4() {
		ip = a.Addr().As4()
	}
	return binary.LittleEndian.AppendUint16(append(b, ip[:]...), a.Port())
}
