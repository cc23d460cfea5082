package ugc

import "fmt"

// Dir is the path under which the client's downloads are served.
const Dir = "/ugc"

// BootLines are the lines of a player's boot.cfg that send the client's downloads to this server.
func BootLines(host string, port uint16) []string {
	return []string{
		"UGCUSE3DSERVICES=7:0,",
		"UGCSERVERIP=0:" + host + ",",
		fmt.Sprintf("UGCSERVERPORT=1:%d,", port),
		"UGCSERVERDIR=0:" + Dir + ",",
	}
}
