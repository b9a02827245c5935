package model

const (
	streamBits  = 8
	streamReach = 4 // lines
)

// A stride is the latest line of a series of misses, and the step that led to it.
type stride struct {
	line uint32
	step int32
}

// advance returns the step to line, and the step before that.
func (s *stride) advance(line uint32) (step, before int32) {
	step, before = int32(line-s.line), s.step
	*s = stride{line, step}
	return step, before
}

// A prefetcher watches the L1 misses in the two ways that hardware does. It
// fetches nothing.
type prefetcher struct {
	strides []stride                // by site
	streams [1 << streamBits]stride // by a hash of the page
}

// expects reports whether a miss repeats the last step of its site, or is the
// second short step in one direction within its page.
func (p *prefetcher) expects(site, line, page uint32) bool {
	step, before := p.strides[site].advance(line)
	strided := step == before && step != 0
	step, before = p.streams[hash(page)>>(hintBits-streamBits)].advance(line)
	if step < 0 {
		step, before = -step, -before
	}
	return strided || uint32(step-1) < streamReach && uint32(before-1) < streamReach
}
