package lib

func Keep(v any) {}
