//go:build !linux

package raknet

func newCarrier(link Link, _ int) carrier { return &plainCarrier{link: link} }
