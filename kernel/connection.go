//go:build !js

package kernel

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strconv"
)

// A Connection is the file in which Jupyter tells a kernel where to listen.
type Connection struct {
	Transport       string `json:"transport"` // "tcp" or "ipc"
	IP              string `json:"ip"`        // for ipc, the start of a path
	ShellPort       int    `json:"shell_port"`
	ControlPort     int    `json:"control_port"`
	StdinPort       int    `json:"stdin_port"`
	IOPubPort       int    `json:"iopub_port"`
	HeartbeatPort   int    `json:"hb_port"`
	SignatureScheme string `json:"signature_scheme"`
	Key             string `json:"key"`
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a Jupyter connection file: %w", path, err)
	}
	return c, nil
}

type listeners struct{ shell, control, stdin, iopub, heartbeat net.Listener }

// listen opens all five channels, or none.
func (c Connection) listen() (listeners, error) {
	var all listeners
	channels := []struct {
		name     string
		port     int
		listener *net.Listener
	}{
		{"shell_port", c.ShellPort, &all.shell},
		{"control_port", c.ControlPort, &all.control},
		{"stdin_port", c.StdinPort, &all.stdin},
		{"iopub_port", c.IOPubPort, &all.iopub},
		{"hb_port", c.HeartbeatPort, &all.heartbeat},
	}
	for i, channel := range channels {
		listener, err := c.listenOn(channel.port)
		if err != nil {
			for _, opened := range channels[:i] {
				_ = (*opened.listener).Close()
			}
			return listeners{}, fmt.Errorf("cannot open the connection's %s: %w", channel.name, err)
		}
		*channel.listener = listener
	}
	return all, nil
}

func (c Connection) listenOn(port int) (net.Listener, error) {
	// An empty address would mean every interface, which nobody has asked for.
	if c.IP == "" || port <= 0 {
		return nil, fmt.Errorf("it needs an ip and a port, but has %q and %d", c.IP, port)
	}
	switch c.Transport {
	case "tcp":
		host := c.IP
		if host == "*" {
			host = ""
		}
		return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	case "ipc":
		path := c.IP + "-" + strconv.Itoa(port)
		// A kernel that was killed for a restart has left its socket behind.
		if info, err := os.Lstat(path); err == nil && info.Mode().Type() == os.ModeSocket {
			_ = os.Remove(path) // if this fails, Listen says why
		}
		return net.Listen("unix", path)
	}
	return nil, fmt.Errorf("the transport is %q, not tcp or ipc", c.Transport)
}
