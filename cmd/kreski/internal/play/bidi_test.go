package play

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// object is a JSON object of the protocol.
type object = map[string]any

// bidi is a connection in WebDriver BiDi, the one protocol that both browsers speak.
type bidi struct {
	socket  *websocket.Conn
	lastID  atomic.Int64
	answers sync.Map // a chan message for the ID of each command under way
	// listeners has a func(message) for the name of each tab that wants its events.
	listeners sync.Map
}

// message is the answer to a command, or an event.
type message struct {
	ID             int64
	Result         json.RawMessage
	Error, Message string
	Method         string
	Params         struct {
		Context, Level, Text, Filepath string
		Source                         struct{ Context string }
	}
}

func dialBidi(ctx context.Context, address string) (*bidi, error) {
	socket, _, err := websocket.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	c := &bidi{socket: socket}
	go c.deliver()
	return c, nil
}

func (c *bidi) deliver() {
	for {
		var m message
		if wsjson.Read(context.Background(), c.socket, &m) != nil {
			return
		}
		if answer, found := c.answers.LoadAndDelete(m.ID); found {
			answer.(chan message) <- m
		} else if listen, found := c.listeners.Load(m.Params.Context + m.Params.Source.Context); found {
			listen.(func(message))(m)
		}
	}
}

// call sends a command, and decodes its answer into result unless that is nil.
func (c *bidi) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	defer cancel()
	id, answer := c.lastID.Add(1), make(chan message, 1)
	c.answers.Store(id, answer)
	if err := wsjson.Write(ctx, c.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	case m := <-answer:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}
