package release

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	revision := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef"}}
	for _, c := range []struct {
		build *debug.BuildInfo
		want  string
		exact bool
	}{
		{nil, "version devel (go", false},
		{&debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}, "version devel (go", false},
		{&debug.BuildInfo{Main: debug.Module{Version: "v1.0.0"}, Settings: revision}, "version v1.0.0 (commit 0123456789ab, go", true},
		{&debug.BuildInfo{Main: debug.Module{Version: "v1.0.0+dirty"}, Settings: revision}, "version v1.0.0+dirty (commit", false},
	} {
		if got := Of(c.build); !strings.HasPrefix(got.String(), c.want) || got.Exact() != c.exact {
			t.Errorf("got %q and exact=%v, want %q and %v", got, got.Exact(), c.want, c.exact)
		}
	}
}
