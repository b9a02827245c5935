package stats

// A Verdict says how a time stands to its base, or the new side of a [Comparison] to the old one.
type Verdict int

// The verdicts.
const (
	Unresolved Verdict = iota // the samples do not settle it
	Equal
	Better
	Worse
	Changed // in a unit with no known direction
)

// The verdicts of a time, by the names that it has for them.
const (
	Faster = Better
	Slower = Worse
)

// String returns the verdict in words. They are part of the CSV formats.
func (v Verdict) String() string {
	return [...]string{
		Unresolved: "unresolved", Equal: "equal",
		Better: "better", Worse: "worse", Changed: "changed",
	}[v]
}

// OfTime is String for a time.
func (v Verdict) OfTime() string {
	switch v {
	case Faster:
		return "faster"
	case Slower:
		return "slower"
	}
	return v.String()
}

// Directed reports whether the verdict is Better or Worse.
func (v Verdict) Directed() bool { return v == Better || v == Worse }
