package course

import (
	"path"
	"testing"

	"example.com/dodbench/internal/testutil/promise"
)

func TestPagesAreAsPromised(t *testing.T) {
	var pages []string
	for name := range reference(t).Files {
		if path.Ext(name) == ".html" {
			pages = append(pages, "/"+name)
		}
	}
	promise.Keep(t, pages)
}
