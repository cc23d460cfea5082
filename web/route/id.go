package route

import (
	"errors"
	"strconv"

	"brickyard/net/wire"
)

// ID is an object's id. It is a string in JSON, since JavaScript's numbers cannot hold it.
type ID wire.ObjectID

// Object is the id as the rest of the server has it.
func (id ID) Object() wire.ObjectID { return wire.ObjectID(id) }

// MarshalText gives the id in decimal.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(id), 10), nil }

// UnmarshalText reads what MarshalText gives.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < 0 {
		return errors.New("an id is a whole number, written as a string")
	}
	*id = ID(n)
	return nil
}
