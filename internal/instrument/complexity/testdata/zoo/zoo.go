// Package zoo has one behavior with three cases, written in several ways.
package zoo

type animal interface {
	feed()
	name() string
}

type cat struct{ fed int }
type dog struct{ fed int }
type puppy struct{ dog }
type owl struct{ fed int }
type neverBuilt struct{}

func (c *cat) feed()      { c.fed++ }
func (d *dog) feed()      { d.fed += 2 }
func (o *owl) feed()      { o.fed += 3 }
func (neverBuilt) feed()  {}
func (*cat) name() string { return "cat" }
func (*dog) name() string { return "dog" }
func (*owl) name() string { return "owl" }

func (neverBuilt) name() string { return "" }

type objects struct{ animals []animal }

func newCattery() *objects { return &objects{[]animal{&cat{}}} }
func newObjects() *objects { return &objects{[]animal{&cat{}, &dog{}, &puppy{}, &owl{}}} }

// Tick has a loop and a call with three targets.
func (o *objects) Tick() {
	for _, a := range o.animals {

		// Neither this line nor the blank one counts.
		a.feed()
	}
}

func (o *objects) Snapshot() (names []string) {
	for _, a := range o.animals {
		names = append(names, a.name())
	}
	return names
}

type tagged struct{ kinds, fed []int }

func (t *tagged) Tick() {
	for i, kind := range t.kinds {
		switch kind {
		case 0:
			t.fed[i]++
		case 1:
			t.fed[i] += 2
		case 2:
			t.fed[i] += 3
		default:
		}
	}
}

func one(fed int) int { return fed + 1 }
func two(fed int) int { return fed + 2 }

var table = []func(int) int{one, two, func(fed int) int { return fed + 3 }}

// tabled replaces the Tick of the type that it embeds.
type tabled struct{ tagged }

func (t *tabled) Tick() {
	for i, kind := range t.kinds {
		t.fed[i] = table[kind](t.fed[i])
	}
}

type vector struct{ n int }

func (v *vector) Tick() {
	if v.n > 0 && v.n < 9 {
		spin(v.n)
	}
}

func spin(n int)
