package core

// HandleAtOnce passes the mailbox by. Nothing else may be running in the zone.
func (s *Session) HandleAtOnce(request *Request) { s.zone.handle(s.player, request) }
