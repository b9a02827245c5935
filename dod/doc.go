// Package dod holds the existence-based forms of each scenario: being a row in
// a table is the state, so a tick visits only the entities that have work.
package dod
