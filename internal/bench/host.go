package bench

import (
	"os"
	"strconv"
	"strings"
)

// hostTicks is the machine's time so far, and how much of it a hypervisor gave to other guests. Only Linux tells.
func hostTicks() (all, stolen float64) {
	const stealColumn = 8
	stat, _ := os.ReadFile("/proc/stat")
	first, _, _ := strings.Cut(string(stat), "\n")
	for i, field := range strings.Fields(first) {
		ticks, _ := strconv.ParseFloat(field, 64) // the first is a name
		if i <= stealColumn {
			all += ticks
		}
		if i == stealColumn {
			stolen = ticks
		}
	}
	return all, stolen
}
