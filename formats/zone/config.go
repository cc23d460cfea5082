package zone

import (
	"strconv"
	"strings"
)

// Config is an object's settings, without their types.
type Config map[string]string

func parseConfig(text string) Config {
	config := Config{}
	for line := range strings.Lines(text) {
		key, typed, _ := strings.Cut(line, "=")
		config.add(key, typed)
	}
	return config
}

func (c Config) add(key, typed string) {
	if _, value, ok := strings.Cut(typed, ":"); ok {
		c[key] = strings.TrimSpace(value)
	}
}

// Is says whether a switch is set and on.
func (c Config) Is(key string) bool { return c[key] == "1" || strings.EqualFold(c[key], "true") }

// IsNot says whether a switch is set and off.
func (c Config) IsNot(key string) bool { return c[key] != "" && !c.Is(key) }

// Int gives a whole number, or 0.
func (c Config) Int(key string) int32 {
	number, err := strconv.ParseInt(c[key], 10, 32)
	if err != nil {
		return 0
	}
	return int32(number)
}
