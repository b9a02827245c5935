package public

type Tagged struct { // want json tags
	A int `json:"a"`
	B int `json:"b"`
}

type Plain struct{ A, B int } // want safe

type config struct { // want safe
	A int `json:"a"`
	B int `json:"b"`
}
