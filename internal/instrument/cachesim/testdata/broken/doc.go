// Package broken has a benchmark that does not build as WebAssembly.
package broken
