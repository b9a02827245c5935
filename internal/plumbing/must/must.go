// Package must is for errors that only a mistake in this program can cause.
package must

// Get returns value, or panics with err.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
