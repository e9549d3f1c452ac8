package devserver

import (
	"fmt"
	"io/fs"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/terminal"
	"github.com/acmotion/motionlab/internal/version"
	"github.com/acmotion/motionlab/internal/weburl"
)

const defaultAddress = "127.0.0.1:8080"

// Page is where the page can come from outside a checkout.
type Page struct {
	Built  fs.FS // in a release
	Source fs.FS // otherwise
}

// Command is the devserver command. It serves until its context ends.
func Command(page Page) *cobra.Command {
	c := &cobra.Command{
		Use:   "devserver",
		Short: "Build and serve the motionlab page",
		Long: "Build and serve the motionlab page, and print its address.\n\n" +
			"In a checkout it watches the source and reloads the page. A client under development\n" +
			"can stream its trace to the page through the WebSocket at /feed.",
		Example: "  devserver\n" +
			"  devserver --addr 127.0.0.1:9000 --share-base https://example.org/motionlab/",
		Args:         cobra.NoArgs,
		Version:      version.String(),
		SilenceUsage: true,
	}
	c.SetErr(terminal.NewWriter(os.Stderr))
	address := c.Flags().String("addr", defaultAddress,
		"where to listen; without this flag, the next free port is used if that one is taken")
	shareBase := c.Flags().String("share-base", "", "the public copy of the page that links should point to")

	c.RunE = func(c *cobra.Command, _ []string) error {
		return run(c, page, *address, *shareBase)
	}
	c.InitDefaultCompletionCmd("completion") // cobra leaves it out of a command that has no others
	return c
}

func run(c *cobra.Command, page Page, address, shareBase string) error {
	if c.Flags().Changed("share-base") {
		if err := report.CheckBase(shareBase, weburl.Host); err != nil {
			return fmt.Errorf("--share-base: %w", err)
		}
	}
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("--addr must be HOST:PORT: %w", err)
	}

	ports := portsToTry
	if c.Flags().Changed("addr") {
		ports = 1
	}
	listener, err := listen(c.Context(), address, ports)
	if err != nil {
		return err
	}
	defer listener.Close()

	s := New(host, shareBase)
	if err := publishPage(c, s, page); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(c.OutOrStdout(), "motionlab is at %s\n", pageURL(host, listener))
	return s.serve(c.Context(), listener)
}

// publishPage takes the page from the first that is at hand: a release's, a checkout, or the embedded source.
func publishPage(c *cobra.Command, s *Server, page Page) error {
	var files site.Files
	var err error
	root := site.Checkout(".")
	switch {
	case page.Built != nil:
		files, err = site.Read(page.Built)
	case root != "":
		return publishCheckout(c, s, root)
	default:
		files, err = site.BuildOnce(c.Context(), page.Source, func(dir string) {
			c.PrintErrf("Building the page, once, into %s…\n", dir)
		})
	}
	if err != nil {
		return err
	}
	s.Publish(files, nil)
	return nil
}

// publishCheckout builds the page now, and again after every change.
func publishCheckout(c *cobra.Command, s *Server, root string) error {
	ctx := c.Context()
	c.PrintErrln("Building the page…")
	files, err := site.Build(ctx, root)
	if err != nil {
		return err
	}
	s.Publish(files, nil)

	rebuild := func() {
		files, err := site.Build(ctx, root)
		s.Publish(files, err)
		if err != nil && ctx.Err() == nil {
			c.PrintErrln(err)
		}
	}
	if err := watch(ctx, root, rebuild); err != nil {
		c.PrintErrln("The source is not being watched:", err)
	}
	return nil
}
