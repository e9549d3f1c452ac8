package devserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/version"
)

const (
	defaultAddress = "127.0.0.1:8080"
	portsToTry     = 20
)

// Page is where the page can come from outside a checkout.
type Page struct {
	Built  fs.FS // in a release
	Source fs.FS // otherwise
}

// Command is the devserver command. It serves until its context ends.
func Command(page Page) *cobra.Command {
	c := &cobra.Command{
		Use: "devserver", Short: "Build and serve the motionlab page", Args: cobra.NoArgs,
		Long: "Build and serve the motionlab page, and print its address.\n\n" +
			"In a checkout it watches the source and reloads the page. A client under development\ncan stream its trace to the page through the WebSocket at /feed.",
		Example: "  devserver\n  devserver --addr 127.0.0.1:9000 --share-base https://example.org/motionlab/",
		Version: version.String(), SilenceUsage: true,
	}
	address := c.Flags().String("addr", defaultAddress, "where to listen; without this flag, the next free port is used if that one is taken")
	shareBase := c.Flags().String("share-base", "", "the public copy of the page that links should point to")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if base, err := url.Parse(*shareBase); *shareBase != "" && (err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https") {
			return fmt.Errorf("--share-base must be an http or https address, not %q", *shareBase)
		}
		host, _, err := net.SplitHostPort(*address)
		if err != nil {
			return fmt.Errorf("--addr must be HOST:PORT: %w", err)
		}
		listener, err := listen(c.Context(), *address, !c.Flags().Changed("addr"))
		if err != nil {
			return err
		}
		defer listener.Close()
		s := New(host, *shareBase)
		if err := s.supply(c, page); err != nil {
			return err
		}
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		if ip := net.ParseIP(host); host == "" || ip != nil && ip.IsUnspecified() {
			host = "127.0.0.1"
		}
		_, _ = fmt.Fprintf(c.OutOrStdout(), "motionlab is at http://%s/\n", net.JoinHostPort(host, port))
		return s.serve(c.Context(), listener)
	}
	c.InitDefaultCompletionCmd("completion") // cobra leaves it out of a command that has no others
	return c
}

func listen(ctx context.Context, address string, orNext bool) (net.Listener, error) {
	var config net.ListenConfig
	listener, err := config.Listen(ctx, "tcp", address)
	host, portText, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(portText)
	for next := port + 1; err != nil && orNext && next < port+portsToTry; next++ {
		listener, err = config.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(next)))
	}
	return listener, err
}

// supply publishes the page from the best source at hand.
func (s *Server) supply(c *cobra.Command, page Page) error {
	ctx, root := c.Context(), site.Checkout(".")
	var files site.Files
	var err error
	switch {
	case page.Built != nil:
		files, err = site.Read(page.Built)
	case root == "":
		files, err = site.BuildOnce(ctx, page.Source, func(dir string) { c.PrintErrf("Building the page, once, into %s…\n", dir) })
	default:
		c.PrintErrln("Building the page…")
		files, err = site.Build(ctx, root)
	}
	if err != nil {
		return err
	}
	if s.Publish(files, nil); page.Built != nil || root == "" {
		return nil
	}
	if err := watch(ctx, root, func() {
		files, err := site.Build(ctx, root)
		if s.Publish(files, err); err != nil && ctx.Err() == nil {
			c.PrintErrln(err)
		}
	}); err != nil {
		c.PrintErrln("The source is not being watched:", err)
	}
	return nil
}

func (s *Server) serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.Close()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	err := web.Shutdown(patience)
	if errors.Is(err, context.DeadlineExceeded) {
		return web.Close() // a browser's spare connection never sends a request
	}
	return err
}
