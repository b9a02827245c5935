package catalog

import (
	"fmt"
	"strings"
)

// unknown is the error for a name that is not among the known ones.
func unknown(kind, name string, known []string) error {
	return fmt.Errorf("there is no %s %q; choose from %s", kind, name, strings.Join(known, ", "))
}
