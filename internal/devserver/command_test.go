package devserver_test

import (
	"io"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/devserver"
)

func TestABadShareBaseIsAnError(t *testing.T) {
	for _, base := range []string{"", "example.org", "https://example.org/a b"} {
		c := devserver.Command(devserver.Page{})
		c.SetErr(io.Discard)
		c.SetArgs([]string{"--share-base", base, "--addr", "no port"}) // so that nothing is served if the base passes
		err := c.ExecuteContext(t.Context())
		if err == nil || !strings.Contains(err.Error(), "share base") {
			t.Errorf("for %q the error is %v, want one about the share base", base, err)
		}
	}
}
