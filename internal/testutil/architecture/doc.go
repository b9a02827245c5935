// Package architecture holds the tests that keep the module's imports to the
// layers of docs/architecture.md.
package architecture
