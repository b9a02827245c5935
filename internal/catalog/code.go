package catalog

import (
	"reflect"
	"strings"

	"example.com/dodbench/scenarios"
)

// FormPackages returns the packages whose code belongs to forms. The rules in
// package scenarios and the libraries that forms share are not among them.
func FormPackages() []string {
	const module = "example.com/dodbench/"
	return []string{module + "oop", module + "aos", module + "soa", module + "soa/simd", module + "dod"}
}

// Type returns the Go type that implements the form.
func (f Form) Type() (pkgPath, name string, err error) {
	start, err := f.Build(scenarios.Config{N: 1})
	if err != nil {
		return "", "", err
	}
	world := start()
	defer world.Close()
	t := reflect.TypeOf(world.Form)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, _, _ = strings.Cut(t.Name(), "[") // without type arguments
	return t.PkgPath(), name, nil
}
