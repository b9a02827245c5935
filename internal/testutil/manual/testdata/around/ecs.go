package around

import "example.com/dodbench/dod/ecs"

type Position struct{ X float32 }
type Velocity struct{ X float32 }

func _() {
	// The page's code.
}
