package suite

// A League is the forms that use the same parts of the machine. A ratio within a
// league is about layout. One across leagues also counts vector lanes or cores.
type League int

// The leagues, from the least use of the machine to the most.
const (
	Plain     League = iota // plain Go on one core
	Vectors                 // vector instructions on one core
	EveryCore               // with or without vectors
)

// Leagues returns them all, in order.
func Leagues() []League { return []League{Plain, Vectors, EveryCore} }

// League follows from the form's flags, so runs that were stored without a word of leagues have them too.
func (f Form) League() League {
	switch {
	case f.Parallel:
		return EveryCore
	case f.Vector:
		return Vectors
	}
	return Plain
}

// String returns the league's name, for a table.
func (l League) String() string { return [...]string{"plain Go", "vectors", "every core"}[l] }

// Phrase returns the league as part of a sentence: "in plain Go on one core".
func (l League) Phrase() string {
	return [...]string{"in plain Go on one core", "with vectors on one core", "on every core"}[l]
}
