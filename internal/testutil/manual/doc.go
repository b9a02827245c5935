// Package manual holds the tests of the README and the pages under docs/: that
// their links lead somewhere, and that their commands run.
package manual
