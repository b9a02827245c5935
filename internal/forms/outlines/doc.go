// Package outlines holds the formula of each type in the shapes scenario.
//
// An outline maps a fraction of a turn to a number in four steps. A step is one
// multiplication and one addition, arranged in one of four ways, so there are 256
// different programs of equal cost. They differ in their instructions and not
// only in their constants.
//
// The generator also writes the code that each form needs for each type.
package outlines

//go:generate go run ./gen
