package cachesim

import "example.com/dodbench/internal/testbin"

// An output keeps the end of what a guest prints, and the latest write by itself.
type output struct {
	testbin.Tail
	last string
}

func (o *output) Write(p []byte) (int, error) {
	o.Limit, o.last = 64<<10, string(p)
	return o.Tail.Write(p)
}

func (o *output) lastWrite() string { return o.last }
func (o *output) reset()            { o.Reset(); o.last = "" }
