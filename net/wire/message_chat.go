package wire

// ParseChatMessage carries a line as the player typed it. Slash commands come this way.
type ParseChatMessage struct {
	GameMessage
	ClientState int32  `wire:"iClientState"`
	Text        string `wire:"wsString,wide"` // with its leading slash
}

var _ = gameMessage[ParseChatMessage](850, FromClient)

// SlashCommandTextFeedback shows the result of a slash command.
type SlashCommandTextFeedback struct {
	GameMessage
	Text string `wire:"text,wide"`
}

var _ = gameMessage[SlashCommandTextFeedback](857, FromServer)

// BroadcastTextToChatbox shows a text, or the translation of a key, in the chat box.
type BroadcastTextToChatbox struct {
	GameMessage
	Attributes string `wire:"attrs,namevalue"` // name-value text that fills the translation's blanks
	Text       string `wire:"wsText,wide"`
}

var _ = gameMessage[BroadcastTextToChatbox](858, FromServer)

// SetCurrency sets the player's coins.
type SetCurrency struct {
	GameMessage
	Currency      int64      `wire:"currency"` // the new total
	LootType      int32      `wire:"lootType,optional"`
	Position      Vec3       `wire:"position"`
	SourceLOT     LOT        `wire:"sourceLOT,optional,default=-1"`
	SourceObject  ObjectID   `wire:"sourceObject,optional"`
	SourceTradeID ObjectID   `wire:"sourceTradeID,optional"`
	SourceType    LootSource `wire:"sourceType,optional"`
}

var _ = gameMessage[SetCurrency](133, FromServer)

// PickupCurrency says that the player walked over coins.
type PickupCurrency struct {
	GameMessage
	Currency uint32 `wire:"currency"`
	Position Vec3   `wire:"position"`
}

var _ = gameMessage[PickupCurrency](137, FromClient)
