package lua51

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

// Coverage counts how often each line runs, in any number of VMs at once. Chunks of the same
// name are merged. The zero value is ready for use.
type Coverage struct {
	mu    sync.Mutex
	files map[string]map[int]*atomic.Int64
}

// FileCoverage holds the executable lines of one chunk, in order.
type FileCoverage struct {
	Name  string
	Lines []LineCoverage
}

// LineCoverage says how often a line ran.
type LineCoverage struct {
	Line int
	Hits int
}

// Files is the count so far, in name order.
func (c *Coverage) Files() []FileCoverage {
	c.mu.Lock()
	defer c.mu.Unlock()
	var files []FileCoverage
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		file := FileCoverage{Name: name}
		for _, line := range slices.Sorted(maps.Keys(c.files[name])) {
			file.Lines = append(file.Lines, LineCoverage{Line: line, Hits: int(c.files[name][line].Load())})
		}
		files = append(files, file)
	}
	return files
}

// add connects a chunk's probes to the counters of its lines.
func (c *Coverage) add(name string, probes []*probe) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files == nil {
		c.files = map[string]map[int]*atomic.Int64{}
	}
	if c.files[name] == nil {
		c.files[name] = map[int]*atomic.Int64{}
	}
	lines := c.files[name]
	for _, p := range probes {
		if lines[p.line] == nil {
			lines[p.line] = new(atomic.Int64)
		}
		p.hits = lines[p.line]
	}
}

// probe is a constant that compiled code passes to countLine.
type probe struct {
	line int
	hits *atomic.Int64
}

func (*probe) String() string       { return "probe" }
func (*probe) Type() lua.LValueType { return lua.LTUserData }

const probeSteps = 3

func countLine(L *lua.LState) int {
	L.Get(1).(*probe).hits.Add(1)
	Of(L).meter.steps += probeSteps // a script gets as far with coverage as without
	return 0
}
