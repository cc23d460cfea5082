package lxfml

import "brickyard/formats/sd0"

// pacer breaks up long work, so that one large build does not hold up other players.
type pacer struct{ pausedAt int }

// reach takes how many bytes have been read or printed so far.
func (p *pacer) reach(done int) {
	if done-p.pausedAt >= sd0.ChunkSize {
		p.pausedAt = done
		sd0.GiveWay()
	}
}
