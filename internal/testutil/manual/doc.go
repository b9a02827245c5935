// Package manual holds the tests of the README and the pages under docs/: that
// their links lead somewhere, that their commands run, and that the libraries
// have what their pages teach.
package manual
