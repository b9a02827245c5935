package catalog

import (
	"reflect"
	"runtime"
	"strings"

	"example.com/dodbench/scenarios"
)

// FormPackages returns the packages whose code belongs to forms. The rules in
// package scenarios and the libraries that forms share are not among them.
func FormPackages() []string {
	paths := []string{"oop", "aos", "soa", "soa/simd", "dod", "internal/forms/guardpost", "internal/forms/arena/systems"}
	for i, path := range paths {
		paths[i] = "example.com/dodbench/" + path
	}
	return paths
}

// Code returns the Go type that implements the form and the function that
// builds it, each as "import/path.Name". The function may be a wrapper.
func (f Form) Code() (typeName, constructor string, err error) {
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
	name, _, _ := strings.Cut(t.Name(), "[") // without type arguments
	return t.PkgPath() + "." + name, runtime.FuncForPC(reflect.ValueOf(world.constructor).Pointer()).Name(), nil
}
