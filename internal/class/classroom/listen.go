package classroom

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"syscall"
)

// Listen opens a port on a loopback address, and refuses any other. Port 0 is
// any free one. No name but localhost is known, so nothing is looked up.
func Listen(host string, port int) (net.Listener, error) {
	if !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address such as 127.0.0.1, and the server starts programs on this machine; "+
			"to share the lessons, publish what 'class export DIR' writes", host)
	}
	if port < 0 || port > 65535 {
		return nil, fmt.Errorf("the port is %d; it goes from 1 to 65535, or is 0 for any free one", port)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return nil, fmt.Errorf("port %d is already in use, perhaps by another 'class serve'; choose one with --port, or any free one with --port 0", port)
	}
	return listener, err
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}
