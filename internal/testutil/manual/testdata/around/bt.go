package around

import "example.com/dodbench/bt"

func seesEnemy(bt.Agent) bool
func walk(agent bt.Agent, fresh bool) bt.Status
func stand(bt.Agent)
func findPath(bt.Agent) bt.Status

func _() {
	// The page's code.
	_ = err
}
