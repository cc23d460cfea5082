package wire

// StringCheck asks whether a text may be said. The client sends it while the player types.
type StringCheck struct {
	Packet
	ChatMode  uint8  `wire:"chatMode"`
	RequestID uint8  `wire:"requestID"`
	Recipient string `wire:"recipient,wide,size=42"`
	Text      string `wire:"text,wide,count=16"`
}

var _ = packet[StringCheck](ServiceWorld, 25, FromClient)

// StringCheckResponse answers StringCheck.
type StringCheckResponse struct {
	Packet
	Accepted  bool         `wire:"accepted,byte"`
	Source    uint16       `wire:"source"`
	RequestID uint8        `wire:"requestID"`
	ChatMode  uint8        `wire:"chatMode"`
	Recipient string       `wire:"recipient,wide,size=42"`
	Spans     [64]TextSpan `wire:"spans"` // the refused parts; the rest stay zero
}

var _ = packet[StringCheckResponse](ServiceClient, 59, FromServer)

// TextSpan is a part of a checked text.
type TextSpan struct {
	Start  uint8 `wire:"start"`
	Length uint8 `wire:"length"`
}

// GeneralChat is a line that the player says aloud.
type GeneralChat struct {
	Packet
	Channel ChatChannel `wire:"channel"`
	Source  uint16      `wire:"source"`
	Text    string      `wire:"text,wide"`
}

var _ = packet[GeneralChat](ServiceWorld, 14, FromClient)

func (m *GeneralChat) code(r record) {
	r.fields("channel", "source")
	r.chatText(&m.Text, r.chatLength(m.Text, true))
}

// ChatMessage shows a line in the chat box. A system line is on the local channel and has no sender.
type ChatMessage struct {
	Packet
	Channel       ChatChannel `wire:"channel"`
	SenderName    string      `wire:"senderName,wide,size=33"`
	SenderID      ObjectID    `wire:"senderID"`
	Source        uint16      `wire:"source"`
	SenderGMLevel uint8       `wire:"senderGMLevel"`
	Text          string      `wire:"text,wide"`
}

var _ = packet[ChatMessage](ServiceChat, 1, FromServer)

func (m *ChatMessage) code(r record) {
	r.fields("channel", "channel")
	length := r.chatLength(m.Text, m.Channel == ChannelTeam)
	r.fields("senderName", "senderGMLevel")
	r.chatText(&m.Text, length)
}

// PrivateChatMessage shows a whisper, or what became of one.
type PrivateChatMessage struct {
	Packet
	Channel          ChatChannel   `wire:"channel"`
	SenderName       string        `wire:"senderName,wide,size=33"`
	SenderID         ObjectID      `wire:"senderID"`
	Source           uint16        `wire:"source"`
	SenderGMLevel    uint8         `wire:"senderGMLevel"`
	Recipient        string        `wire:"recipient,wide,size=33"`
	RecipientGMLevel uint8         `wire:"recipientGMLevel"`
	Result           WhisperResult `wire:"result"`
	Text             string        `wire:"text,wide"`
}

var _ = packet[PrivateChatMessage](ServiceChat, 2, FromServer)

func (m *PrivateChatMessage) code(r record) {
	r.fields("channel", "channel")
	length := r.chatLength(m.Text, true)
	r.fields("senderName", "result")
	r.chatText(&m.Text, length)
}

// chatLength codes the length of a chat line, and returns it without the terminator.
func (r record) chatLength(text string, countsTerminator bool) int {
	if countsTerminator {
		return max(0, r.count("text", 32, utf16Length(text)+1)-1)
	}
	return r.count("text", 32, utf16Length(text))
}

func (r record) chatText(text *string, length int) {
	r.custom("text", func() {
		r.wideText(text, length)
		r.pad(2)
	})
}

// TeamChat is a line for the player's team. Its sender fields hold stale memory.
type TeamChat ChatMessage

var _ = routedPacket[TeamChat](1)

func (m *TeamChat) code(r record) { (*ChatMessage)(m).code(r) }

// PrivateChat is a whisper. Its sender fields hold stale memory.
type PrivateChat PrivateChatMessage

var _ = routedPacket[PrivateChat](2)

func (m *PrivateChat) code(r record) { (*PrivateChatMessage)(m).code(r) }

// FriendsListRequest asks for the character's friends.
type FriendsListRequest struct {
	Packet
}

var _ = routedPacket[FriendsListRequest](10)

// FriendsListResponse answers FriendsListRequest.
type FriendsListResponse struct {
	Packet
	Result  uint8 `wire:"result"` // 0 is success
	_       [2]byte
	Friends []Friend `wire:"friends,count=16"`
}

var _ = packet[FriendsListResponse](ServiceClient, 30, FromServer)

// Friend is one row of the friends list.
type Friend struct {
	Online     bool `wire:"online,byte"`
	BestFriend bool `wire:"bestFriend,byte"`
	FreeTrial  bool `wire:"freeTrial,byte"`
	_          [5]byte
	Zone       ZoneID   `wire:"zone"`
	ID         ObjectID `wire:"id"`
	Name       string   `wire:"name,wide,size=33"`
	_          [6]byte
}

// IgnoreListRequest asks whom the character ignores.
type IgnoreListRequest struct {
	Packet
}

var _ = routedPacket[IgnoreListRequest](13)

// IgnoreListResponse answers IgnoreListRequest.
type IgnoreListResponse struct {
	Packet
	Result  uint8 `wire:"result"` // 0 is success
	_       [2]byte
	Ignored []IgnoredPlayer `wire:"ignored,count=16"`
}

var _ = packet[IgnoreListResponse](ServiceClient, 34, FromServer)

// IgnoredPlayer is one row of the ignore list.
type IgnoredPlayer struct {
	ID   ObjectID `wire:"id"`
	Name string   `wire:"name,wide,size=33"`
	_    [6]byte
}

// TeamStatusRequest asks about the player's team. A player without one gets no answer.
type TeamStatusRequest struct {
	Packet
}

var _ = routedPacket[TeamStatusRequest](21)

// MinimumChatModeRequest asks how strictly a channel is filtered.
type MinimumChatModeRequest struct {
	Packet
	Channel ChatChannel `wire:"channel"`
}

var _ = routedPacket[MinimumChatModeRequest](50)

// MinimumChatModeResponse answers MinimumChatModeRequest.
type MinimumChatModeResponse struct {
	Packet
	ChatMode uint8       `wire:"chatMode"`
	Channel  ChatChannel `wire:"channel"`
}

var _ = packet[MinimumChatModeResponse](ServiceClient, 57, FromServer)

// MinimumChatModePrivateRequest asks how strictly whispers to one player are filtered.
type MinimumChatModePrivateRequest struct {
	Packet
	Channel   ChatChannel `wire:"channel"`
	Recipient string      `wire:"recipient,wide,size=33"`
}

var _ = routedPacket[MinimumChatModePrivateRequest](51)

// MinimumChatModePrivateResponse answers MinimumChatModePrivateRequest.
type MinimumChatModePrivateResponse struct {
	Packet
	ChatMode         uint8       `wire:"chatMode"`
	Channel          ChatChannel `wire:"channel"`
	Recipient        string      `wire:"recipient,wide,size=33"`
	RecipientGMLevel uint8       `wire:"recipientGMLevel"`
}

var _ = packet[MinimumChatModePrivateResponse](ServiceClient, 58, FromServer)
