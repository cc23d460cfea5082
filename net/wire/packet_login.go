package wire

// ClientHandshake opens every connection.
type ClientHandshake struct {
	Packet
	Version   uint32 `wire:"version,default=171022"`
	_         [4]byte
	Service   Service `wire:"service,default=5"`
	_         [2]byte
	ProcessID uint32 `wire:"processID"`
	Port      uint16 `wire:"port"` // the client's own
	_         [33]byte
}

var _ = packet[ClientHandshake](ServiceCommon, 0, FromClient)

// ServerHandshake answers ClientHandshake.
type ServerHandshake struct {
	Packet
	Version uint32 `wire:"version,default=171022"`
	_       [4]byte
	Service Service `wire:"service"` // auth (1) is followed by LoginRequest, world (4) by Validation
	_       [41]byte
}

var _ = packet[ServerHandshake](ServiceCommon, 0, FromServer)

// DisconnectNotify tells the client why the server is about to hang up.
type DisconnectNotify struct {
	Packet
	Reason          DisconnectReason `wire:"reason"`
	ExpectedVersion uint32           `wire:"expectedVersion,if=reason:1|2"` // only with a wrong version
}

var _ = packet[DisconnectNotify](ServiceCommon, 1, FromServer)

// LoginRequest carries the player's password, in clear text, and a description of their machine.
type LoginRequest struct {
	Packet
	Username     string    `wire:"username,wide,size=33"`
	Password     string    `wire:"password,wide,size=41"`
	Locale       uint16    `wire:"locale"`
	OS           uint8     `wire:"os"` // 1 Windows, 2 Mac
	MemoryReport string    `wire:"memoryReport,wide,size=256"`
	VideoCard    string    `wire:"videoCard,wide,size=128"`
	Processor    Processor `wire:"processor"`
	OSVersion    [5]uint32 `wire:"osVersion"`
}

var _ = packet[LoginRequest](ServiceAuth, 0, FromClient)

// Processor describes the client's CPU.
type Processor struct {
	Count    uint32 `wire:"count"`
	Type     uint32 `wire:"type"`
	Level    uint16 `wire:"level"`
	Revision uint16 `wire:"revision"`
}

// LoginResponse answers LoginRequest. On success the client hangs up and connects to the world address.
type LoginResponse struct {
	Packet
	Result        LoginResult   `wire:"result"`
	Events        [8]string     `wire:"events,size=33"` // switch gated content on
	Version       ClientVersion `wire:"version"`
	SessionKey    string        `wire:"sessionKey,wide,size=33"` // comes back in Validation
	WorldHost     string        `wire:"worldHost,size=33"`
	ChatHost      string        `wire:"chatHost,size=33"`
	WorldPort     uint16        `wire:"worldPort"`
	ChatPort      uint16        `wire:"chatPort"`
	CDNKey        string        `wire:"cdnKey,size=33"`
	CDNTicket     string        `wire:"cdnTicket,size=37,default=00000000-0000-0000-0000-000000000000"`
	Language      uint32        `wire:"language"`
	Country       string        `wire:"country,size=3,default=US"`
	JustUpgraded  bool          `wire:"justUpgraded,byte"`
	FreeTrial     bool          `wire:"freeTrial,byte"`
	TrialTimeLeft uint64        `wire:"trialTimeLeft"`
	Message       string        `wire:"message,wide,count=16"` // shown for result 5
	Stamps        []LoginStamp  `wire:"stamps"`
}

var _ = packet[LoginResponse](ServiceClient, 0, FromServer)

// The stamps are preceded by their size in bytes, which includes the size itself.
func (m *LoginResponse) code(r record) {
	const sizeOfSize, sizeOfStamp = 4, 16
	r.fields("result", "message")
	size := r.count("stamps", 32, sizeOfSize+sizeOfStamp*len(m.Stamps))
	if size%sizeOfStamp != sizeOfSize {
		r.refuse("stamps", "%d bytes are not a whole number of stamps", size)
	}
	r.items("stamps", size/sizeOfStamp)
}

// ClientVersion is the game's version, which also gates content.
type ClientVersion struct {
	Major   uint16 `wire:"major,default=1"`
	Current uint16 `wire:"current,default=10"`
	Minor   uint16 `wire:"minor,default=64"`
}

// LoginStamp is one step in the server's log of a login.
type LoginStamp struct {
	Kind  uint32 `wire:"kind"`
	Value uint32 `wire:"value"`
	Time  uint64 `wire:"time"` // Unix seconds
}

// Validation proves to a world server who the client is. It has no answer of its own.
type Validation struct {
	Packet
	Username   string `wire:"username,wide,size=33"`
	SessionKey string `wire:"sessionKey,wide,size=33"`
	Checksum   string `wire:"checksum,size=32,unterminated"` // MD5 of the client's database, in hex
	Trailer    []byte `wire:"trailer,rest"`                  // some clients add a byte
}

var _ = packet[Validation](ServiceWorld, 1, FromClient)
