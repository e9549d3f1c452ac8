// Package task is the requests and replies for reading files and for long work. They are plain data.
// Package run carries them out: at once for the command line, and in a worker for the page.
//
// The page links this package, so it must import no reader and no checker.
// A field that is tagged `json:"-"` is large, and crosses to the worker in a form of its own; see [Codec].
package task

// Op names a kind of request. Its type says what the reply is.
type Op[Reply any] string

// Request is work that gives a reply. With an error, the reply still has what had been found by then.
type Request[Reply any] interface {
	Op() Op[Reply]
}

// Update is a message about a request that is being carried out. The last one has the reply.
type Update[Reply any] struct {
	Percent *int     `json:",omitempty"`
	Found   *Finding `json:",omitempty"`

	Reply *Reply `json:",omitempty"`
	Error string `json:",omitempty"`
}
