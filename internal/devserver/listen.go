package devserver

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	portsToTry      = 20
	headerTimeout   = 10 * time.Second
	shutdownTimeout = time.Second
)

// listen takes the first free port of so many, counting from the one in the address.
func listen(ctx context.Context, address string, ports int) (net.Listener, error) {
	var config net.ListenConfig
	listener, err := config.Listen(ctx, "tcp", address)

	// Only the default address is tried more than once, and that one is well formed.
	host, portText, _ := net.SplitHostPort(address)
	first, _ := strconv.Atoi(portText)
	for port := first + 1; err != nil && port < first+ports; port++ {
		listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	}
	return listener, err
}

// pageURL is the address to open in a browser on this machine.
func pageURL(host string, listener net.Listener) string {
	if isEveryInterface(host) {
		host = "127.0.0.1"
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String()) // a TCP address has a port
	return "http://" + net.JoinHostPort(host, port) + "/"
}

// serve answers requests until ctx ends.
func (s *Server) serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{Handler: s, ReadHeaderTimeout: headerTimeout}
	failed := make(chan error, 1)
	go func() {
		failed <- web.Serve(listener)
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.Close()
	timeout, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	err := web.Shutdown(timeout)
	if errors.Is(err, context.DeadlineExceeded) {
		// Browsers open spare connections that never send a request, and Shutdown waits for those.
		return web.Close()
	}
	return err
}
