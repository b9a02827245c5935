// Package aos holds the array-of-structs forms of each scenario: whole records
// as values in one slice, and the same with the hot fields, or each type, in a
// slice of their own.
package aos
