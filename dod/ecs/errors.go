package ecs

import (
	"errors"
	"fmt"
)

// An AccessError reports that a subject reached for something it did not
// declare. [NewSchedule] returns it; anywhere else it is the value of a panic.
type AccessError struct {
	Subject   string
	Action    string // "read", "write", "create" or "destroy"
	Component string // empty if Action is "create" or "destroy"
}

func (e *AccessError) Error() string {
	object := e.Component
	if object == "" {
		object = "entities"
	}
	return fmt.Sprintf("ecs: subject %q did not declare that it would %s %s", e.Subject, e.Action, object)
}

// The mistakes in a program that this package answers with a panic.
var (
	errFrozen = errors.New("ecs: cannot create, destroy, add or remove inside a query's loop or a system; " +
		"record the change in Commands and apply it afterwards")
	errThawed = errors.New("ecs: Ptr works only inside a query's loop or a system, " +
		"where components cannot move; use Get and Set elsewhere")
	errForeign    = errors.New("ecs: a handle or query belongs to another world, or to none")
	errOldDraft   = errors.New("ecs: a Draft is valid only from Commands.Create until Apply")
	errPart       = errors.New("ecs: a batch operation needs a whole query, not a system's part of one")
	errZeroHandle = errors.New("ecs: a Writer must come from Write, and a Template from World.Template")
	errZeroType   = errors.New("ecs: a Type must come from TypeOf")
	errFull       = errors.New("ecs: the world has used all of its 2,147,483,647 slots")
)

// A spanError reports a page or chunk that does not lead to a component. Building
// the message later keeps the check small enough to inline.
type spanError struct {
	c     *component
	stale bool
}

func (e spanError) Error() string {
	cause := "whose query does not require it; use Get"
	if e.stale {
		cause = "that was kept after its loop, or is of another world"
	}
	return fmt.Sprintf("ecs: cannot reach %v from a page or chunk %s", e.c.typ, cause)
}
