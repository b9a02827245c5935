package mirror

import "reflect"

func Look(v any) int { return reflect.TypeOf(v).NumField() }

func Of[T any]() int { return reflect.TypeFor[T]().NumField() }
