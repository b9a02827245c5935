package catalog

import (
	"reflect"
	"runtime"
	"strings"

	"example.com/dodbench/aos"
	"example.com/dodbench/dod"
	"example.com/dodbench/internal/forms/agenda"
	arenaparts "example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/forms/arena/systems"
	"example.com/dodbench/internal/forms/cuckoo"
	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/internal/forms/visits"
	"example.com/dodbench/internal/forms/workshop"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
	"example.com/dodbench/soa/simd"
)

// FormPackages returns the packages whose code belongs to forms. The rules in
// package scenarios and the libraries that forms share are not among them.
func FormPackages() []string {
	var paths []string
	for _, oneOfEach := range []any{
		oop.NewHealth, aos.NewHealth, soa.NewHealth, dod.NewHealth, simd.Path, guardpost.New, systems.Populate,
		arenaparts.NewGrid,
		culling.NewBox, agenda.Shortlist,
		visits.NewSorter, cuckoo.Place, workshop.New,
	} {
		name := functionName(oneOfEach)
		paths = append(paths, name[:strings.LastIndex(name, ".")])
	}
	return paths
}

// functionName returns "import/path.Name".
func functionName(function any) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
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
	return t.PkgPath() + "." + name, functionName(world.constructor), nil
}
