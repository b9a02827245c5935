package cachesim

// maxOutput bounds what is kept of a guest's output.
const maxOutput = 64 << 10

// An output keeps the end of what a guest prints.
type output struct {
	text []byte
	last int // where the latest write begins
}

func (o *output) Write(p []byte) (int, error) {
	if len(o.text) > 2*maxOutput {
		o.text = append(o.text[:0], o.text[len(o.text)-maxOutput:]...)
	}
	o.last = len(o.text)
	o.text = append(o.text, p...)
	return len(p), nil
}

func (o *output) String() string    { return string(o.text) }
func (o *output) lastWrite() string { return string(o.text[o.last:]) }
func (o *output) reset()            { o.text, o.last = o.text[:0], 0 }
