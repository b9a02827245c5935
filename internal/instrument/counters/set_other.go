//go:build !linux

package counters

import "errors"

var errNotLinux = errors.New("they are read only on Linux")

// A Set counts some events in all threads of this process.
type Set struct{}

// Available fails on this system.
func Available() ([]string, error) { return nil, errNotLinux }

// Open fails on this system.
func Open([]Event) (*Set, error) { return nil, errNotLinux }

// Start fails on this system.
func (*Set) Start() error { return errNotLinux }

// Pause fails on this system.
func (*Set) Pause() error { return errNotLinux }

// Stop fails on this system.
func (*Set) Stop() (map[string]float64, error) { return nil, errNotLinux }

// Close does nothing.
func (*Set) Close() {}
