package scenarios

// LookupsPerTick is how many keys a tick of lookup asks the price of, whatever the
// size of the table. The answer for a key that is not in the table is 0. The table
// does not change.
const LookupsPerTick = 64

// A LookupItem is 32 bytes, of which a look-up uses the first 8.
type LookupItem struct {
	Key   uint32 // like a hash of its name: distinct, in no order, and never 0
	Price uint32 // distinct, and never 0
	LookupItemDetails
}

// LookupItemDetails is the cold data: other systems of a game use it, a look-up does not.
type LookupItemDetails struct {
	ID, Model, Icon, Stack uint32
	Weight, Durability     float32
}

// LookupState is the snapshot of lookup.
type LookupState struct {
	Answers [LookupsPerTick]uint32 // of the latest tick
	Items   []LookupItem
}

var lookupMisses = Param{Key: "misses", Doc: "look-ups of a key that is absent", Unit: "%", Max: 100}

// LookupParams returns the parameters of lookup.
func LookupParams() []Param { return []Param{lookupMisses} }

// lookupCycle is enough ticks that no branch predictor learns their keys.
const lookupCycle = 1024

// Lookup is the input of the lookup scenario. N is the size of the table, and
// every key in it is asked for equally often.
type Lookup struct {
	N int

	seed    uint64
	queries *[lookupCycle][LookupsPerTick]uint32
}

// NewLookup builds the input that c selects.
func NewLookup(c Config) (*Lookup, error) {
	if err := c.Check(LookupParams()); err != nil {
		return nil, err
	}
	in := &Lookup{N: c.N, seed: c.Seed, queries: new([lookupCycle][LookupsPerTick]uint32)}
	d := newDice(c.Seed, -3, 0)
	// Each query misses with the chance that makes the count come out exactly.
	left := lookupCycle * LookupsPerTick
	misses := shareOf(left, c.value(lookupMisses))
	for tick := range in.queries {
		for i := range LookupsPerTick {
			id := d.below(c.N)
			if c.N == 0 || misses > 0 && d.below(left) < misses {
				id = c.N + d.below(maxEntities)
				misses--
			}
			left--
			in.queries[tick][i] = in.Key(id)
		}
	}
	return in, nil
}

// Key returns that of item id, which is id+1 scrambled. Every step is one to one
// and keeps 0 to itself.
func (in *Lookup) Key(id int) uint32 {
	k := uint32(id+1) * (uint32(in.seed)<<1 ^ 0x9e3779b1)
	k = (k ^ k>>15) * 0x85ebca6b
	return k ^ k>>13
}

// Item returns item id.
func (in *Lookup) Item(id int) LookupItem {
	d := newDice(in.seed, -2, id)
	return LookupItem{in.Key(id), uint32(10 + 3*id), LookupItemDetails{
		ID: uint32(id), Model: uint32(d.below(32)), Icon: uint32(d.below(256)), Stack: uint32(1 + d.below(99)),
		Weight: d.between(0.1, 20), Durability: 100,
	}}
}

// Queries returns the keys that a tick asks for, which the caller must not change.
func (in *Lookup) Queries(tick int) *[LookupsPerTick]uint32 { return &in.queries[tick%lookupCycle] }
