package main

import (
	"fmt"
	"strings"
)

// An edit is one version of the suite.
type edit struct {
	name    string
	changes []change
	plants  []plant // none if it is harmless
}

func harmless(name string, changes ...change) edit { return edit{name: name, changes: changes} }

// beforeEach runs statements in the set-up of every benchmark, just before its form is built.
func beforeEach(name, statements string, imports ...string) edit {
	text := "package scenarios_test\n\n"
	for _, path := range imports {
		text += fmt.Sprintf("import %q\n", path)
	}
	return harmless(name,
		after("scenarios/harness_test.go", "	start, err := form.Build(catalog.Config(c.Point))", "studySetUp()"),
		change{file: "scenarios/a_study_test.go", new: text + "var studyKept []any\n\nfunc studySetUp() {\n" + statements + "\n}\n"})
}

// harmlessEdits change no tick. Most move the code, the globals, the heap or the
// hash seeds of every benchmark.
func harmlessEdits() []edit {
	everySize := func(copies int, element string) string {
		return fmt.Sprintf("for n := 1; n < 600; n += 1 + n/8 { for range %d { studyKept = append(studyKept, make([]%s, n)) } }", copies, element)
	}
	const rocketsTick, fleet = "func (f *fleet) Tick() {", "type fleet struct {"
	return []edit{
		harmless("an unused function", newFile("aos", "func unused(x int) int { return x*x + 1 }")),
		harmless("a function that only the set-up calls", newFile("oop",
			"var studySum int\n\nfunc init() { studySum = studyCount(studySum + 9) }\n\n//go:noinline\nfunc studyCount(n int) (sum int) { for i := range n { sum += i * i }; return sum }")),
		harmless("a small global", newFile("soa", "var studyFlag uint8\n\nfunc init() { studyFlag++ }")),
		harmless("a global of 3,000 bytes", newFile("aos", "var studyTable = [3000]byte{1}\n\nfunc init() { studyTable[studyTable[0]]++ }")),
		harmless("a global of 300,000 pointers", newFile("dod", "var studyTable [300_000]*int\n\nfunc init() { studyTable[7] = new(int) }")),
		harmless("a global map", newFile("oop", `var studyNames = map[string]int{"one": 1, "two": 2}`+"\n\nfunc init() { studyNames[\"three\"] = 3 }")),
		harmless("a new import", newFile("aos", "import \"encoding/base32\"\n\nvar studyText string\n\nfunc init() { studyText = base32.HexEncoding.EncodeToString([]byte(studyText + \"x\")) }")),
		harmless("comments that shift the lines",
			change{"aos/rockets.go", rocketsTick, strings.Repeat("// A remark.\n", 40) + rocketsTick},
			change{"soa/rockets.go", rocketsTick, strings.Repeat("// A remark.\n", 7) + rocketsTick}),
		harmless("a renamed variable", change{"oop/rockets.go", "for _, flyer := range f.flyers {\n\t\tflyer.update()", "for _, each := range f.flyers {\n\t\teach.update()"}),
		harmless("a cold field in each world",
			after("aos/rockets.go", fleet, "_ [40]byte"), after("oop/rockets.go", fleet, "_ [24]byte"),
			after("dod/health.go", "type population struct {", "_ [72]byte"), after("soa/scene.go", "type sceneColumns struct {", "_ [8]byte")),
		harmless("a longer message", change{"soa/rockets.go", "func newFleet(", "var studyNote = \"" + strings.Repeat("long ", 500) + "\"\n\nfunc init() { studyNote += \"!\" }\n\nfunc newFleet("}),
		harmless("an extra object in a constructor",
			after("oop/rockets.go", "flyers: make([]flyer, in.N)}", "studyKept = &rocket{}"),
			after("oop/shapes.go", "objects := make([]*shapeObject, in.N)", "studyKept = &shapeObject{}"), newFile("oop", "var studyKept any")),
		beforeEach("one small allocation in set-up", "studyKept = append(studyKept, new([24]byte))"),
		beforeEach("40 KiB allocated in set-up", "studyKept = append(studyKept, make([]byte, 40<<10))"),
		beforeEach("3 MiB allocated in set-up", "studyKept = append(studyKept, make([]byte, 3<<20+8192))"),
		beforeEach("an object of every size in set-up", everySize(1, "uint64")),
		beforeEach("five objects with pointers of every size in set-up", everySize(5, "*int")),
		beforeEach("garbage that leaves holes in set-up",
			"for i := range 20_000 { if piece := make([]uint64, 1+i%23); i%3 == 0 { studyKept = append(studyKept, piece) } }"),
		beforeEach("maps that use up hash seeds in set-up", "for i := range 7 { m := map[int]int{i: i}; studyKept = append(studyKept, m) }"),
		beforeEach("a waiting goroutine in set-up", "begun := make(chan int); go func() { begun <- 1; select {} }(); <-begun"),
	}
}

// heapEdits are harmless too, and leave the heap in other shapes. The recount of
// instructions on a packed heap was designed with them in view.
func heapEdits() []edit {
	return []edit{
		beforeEach("holes at random among objects with pointers",
			"r := rand.New(rand.NewPCG(1, 2))\n"+
				"for range 60_000 { if piece := make([]*int, 1+r.IntN(40)); r.IntN(2) == 0 { studyKept = append(studyKept, piece) } }", "math/rand/v2"),
		beforeEach("a map of texts, most of them deleted",
			"m := map[string]*string{}\n"+
				"for i := range 30_000 { text := strings.Repeat(\"ab\", 2+i%60); m[fmt.Sprint(\"a rather long key, number \", i)] = &text }\n"+
				"for key := range m { if !strings.HasSuffix(key, \"7\") { delete(m, key) } }\nstudyKept = append(studyKept, m)", "fmt", "strings"),
		beforeEach("large buffers, every other one dropped",
			"for i := range 120 { if buffer := make([]byte, 5000+i*2741); i%2 == 0 { studyKept = append(studyKept, buffer) } }"),
		harmless("a tree that is built and pruned at the start", newFile("oop",
			"type studyNode struct { left, right *studyNode; data []byte }\n\nvar studyTree *studyNode\n\n"+
				"func studyGrow(depth int) *studyNode {\nif depth == 0 { return nil }\n"+
				"n := &studyNode{studyGrow(depth - 1), studyGrow(depth - 1), make([]byte, 32*depth)}\n"+
				"if depth == 2 { n.left = nil }\nreturn n\n}\n\nfunc init() { studyTree = studyGrow(14) }")),
		beforeEach("goroutines that grow their stacks and end",
			"var descend func(int) int\ndescend = func(n int) int { var frame [64]int; if frame[n%64] = n; n > 0 { frame[0] = descend(n - 1) }; return frame[n/2%64] }\n"+
				"var group sync.WaitGroup\nfor i := range 40 { group.Go(func() { descend(50 * i) }) }\ngroup.Wait()", "sync"),
		beforeEach("a JSON document of which one field in each row is kept",
			"var rows []map[string]any\n"+
				"row := `{\"name\": \"a name of about thirty letters\", \"tags\": [1, 2, 3, \"four\"], \"note\": \"a note that is about as long, too\"},`\n"+
				"if err := json.Unmarshal([]byte(\"[\"+strings.Repeat(row, 4000)+\"{}]\"), &rows); err != nil { panic(err) }\n"+
				"for _, r := range rows { studyKept = append(studyKept, r[\"name\"]) }", "encoding/json", "strings"),
	}
}

// heldOutEdits are harmless too, and use other parts of the runtime. Do not tune
// the gate against them; if that is ever needed, move them and write new ones.
func heldOutEdits() []edit {
	return []edit{
		beforeEach("a pool that is filled, half drained and collected",
			"pool := &sync.Pool{}\nfor i := range 40_000 { piece := make([]byte, 16+i%5*8); pool.Put(&piece) }\n"+
				"for i := range 40_000 { if piece := pool.Get(); i%2 == 0 { studyKept = append(studyKept, piece) } }\nruntime.GC()", "runtime", "sync"),
		beforeEach("objects with cleanups, a third of them kept",
			"for i := range 9000 { object := new([4]int64); runtime.AddCleanup(object, func(int) {}, i); if i%3 == 0 { studyKept = append(studyKept, object) } }", "runtime"),
		beforeEach("contexts with deadlines, most of them canceled",
			"for i := range 5000 { ctx, cancel := context.WithTimeout(context.Background(), time.Hour)\n"+
				"if studyKept = append(studyKept, ctx, cancel); i%5 != 0 { cancel() } }", "context", "time"),
		beforeEach("60 MiB that go back to the system",
			"studyKept = append(studyKept, make([]byte, 60<<20), new(int))\nstudyKept[len(studyKept)-2] = nil\ndebug.FreeOSMemory()", "runtime/debug"),
		beforeEach("regular expressions, and what they match",
			"for i := range 150 { pattern := regexp.MustCompile(fmt.Sprintf(`(\\w+)-(%d|[a-f]{2,5})`, i))\n"+
				"studyKept = append(studyKept, pattern.FindAllStringSubmatch(\"left-abc right-12 up-fade\", -1)) }", "fmt", "regexp"),
		beforeEach("big numbers in a list that is thinned",
			"numbers, n := list.New(), big.NewInt(1)\n"+
				"for i := range 12_000 { numbers.PushBack(new(big.Int).Lsh(n, uint(i%300))) }\n"+
				"for e := numbers.Front(); e != nil && e.Next() != nil; e = e.Next() { numbers.Remove(e.Next()) }\nstudyKept = append(studyKept, numbers)", "container/list", "math/big"),
	}
}
