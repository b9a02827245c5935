package promise

import (
	"go/build"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "example.com/dodbench/"

// importRules are those of docs/architecture.md. They hold through any chain of imports.
var importRules = []struct{ folders, never string }{
	{"scenarios soa/simd internal/pool", "^" + module},
	{"bt dod/ecs dod/actor dod/decas", "^" + module + "(scenarios|oop|aos|soa|dod|internal/suite/catalog)$"},
	{"internal/bench/runner internal/report internal/gate/measure internal/gate/output internal/report/history internal/report/plots internal/report/compare " +
		"internal/instrument/cachesim/explain internal/instrument/complexity internal/instrument/counters", "^" + module + "(scenarios|oop|aos|soa|dod|internal/suite/catalog)$"},
	{"cmd/report cmd/class dod/actor", "nats-io"},
}

func TestImportsKeepToTheArchitecture(t *testing.T) {
	for _, rule := range importRules {
		never := regexp.MustCompile(rule.never)
		for folder := range strings.FieldsSeq(rule.folders) {
			importers := map[string]string{}
			addImports(t, folder, importers)
			for imported, importer := range importers {
				if never.MatchString(imported) {
					t.Errorf("%s must not depend on %s, which %s imports", folder, imported, importer)
				}
			}
		}
	}
}

// addImports maps each package that a folder depends on to a folder that imports it.
func addImports(t *testing.T, folder string, importers map[string]string) {
	p, err := build.ImportDir(filepath.Join(root, folder), 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range p.Imports {
		if importers[imported] != "" {
			continue
		}
		importers[imported] = folder
		if below, ours := strings.CutPrefix(imported, module); ours {
			addImports(t, below, importers)
		}
	}
}
