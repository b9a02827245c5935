package results

import (
	"cmp"
	"slices"
	"strings"
)

// A stream is the output of one program, or of several that ran in turn.
type stream struct {
	text   *text
	config *Config
	section
	carried
	running         bool // a test binary has printed "goos:", and go test not yet its last line
	inHeader        bool // the line before was goos:, goarch: or pkg:
	betweenPackages bool // go test has printed a package's last line, and nothing of the next
	pkgIsNamed      bool // since the last package ended
	lastResult      int  // its line
}

// A section is what one run of one package has printed so far.
type section struct {
	entries   []*Entry
	byName    map[string]*Entry
	announced map[string]bool // by -v, which prints names without GOMAXPROCS
	waiting   waiting
	skips     []Skip
	badValues []BadValue
	badLines  []BadLine
	failureFinder
}

// line reads a line that the program printed.
func (s *stream) line(line string, pos Pos) {
	inHeader := s.inHeader
	s.inHeader = false
	output := strings.TrimSpace(s.takeResult(strings.TrimLeft(line, " \t"), pos))
	if output == "" || s.findFailure(output, pos) {
		return
	}
	if setting, ok := parseDateLine(output, pos); ok && !s.isOwnOutput(setting, inHeader) {
		s.text.set.Dates = append(s.text.set.Dates, setting)
	}
	if strings.HasPrefix(output, cutMark) {
		s.text.warn(pos, "this line was cut short")
	} else if strings.HasPrefix(output, "Unit") {
		s.text.declareUnit(output)
	} else if setting, ok := parseSetting(output, pos); ok && !s.isOwnOutput(setting, inHeader) {
		s.configure(setting)
	}
}

// isOwnOutput reports whether a benchmark, and not go test, printed what looks like a setting.
func (s *stream) isOwnOutput(setting Setting, inHeader bool) bool {
	if setting.Key == "cpu" && s.running && !inHeader && !namesProcessor(setting.Value) {
		return true
	}
	return s.waiting.begun && setting.Key != "goos"
}

func (s *stream) configure(setting Setting) {
	key := setting.Key
	if key == "pkg" {
		setting.Value = cmp.Or(s.pkgOfEvents, setting.Value)
	}
	changesPlace := (key == "pkg" || key == "instrument") && setting.Value != s.config.Get(key)
	// go test names a package before its first result, which may follow a skip.
	hasPlace := len(s.entries) > 0 || len(s.skips) > 0 && s.pkgIsNamed
	if key == "goos" {
		s.startProgram()
	} else if changesPlace && hasPlace {
		s.closeSection()
	}
	s.inHeader = key == "goos" || key == "goarch" || key == "pkg"
	s.pkgIsNamed = s.pkgIsNamed || key == "pkg"
	s.config = s.config.with(setting)
}

// startProgram forgets what the last program said about itself, which the next need not repeat.
func (s *stream) startProgram() {
	s.running, s.betweenPackages = true, false
	if len(s.entries) > 0 || s.crash != nil {
		s.closeSection()
	}
	own := []string{"cpu", "instrument", "geometry", "valgrind"}
	if s.config.Get("instrument") != Clock {
		own = append(own, "go") // an instrument prints it; for the clock, the user does
	}
	s.config = s.config.without(func(old Setting) bool {
		return slices.Contains(own, old.Key) && old.Pos.Line < s.lastResult && !slices.Contains(s.text.defaults, old)
	})
}

// finish is called at the end of the text.
func (s *stream) finish(end Pos) {
	s.flush()
	if s.running && !s.sawPass && len(s.entries) > 0 {
		s.text.set.Unended = end
	}
	switch w := s.waiting; {
	case w.fault != "" && w.pos == s.text.openLine:
		s.suspect(CutShort, w.pos, incomplete)
		s.text.warn(w.pos, w.fault)
	case w.begun || len(s.failures) > 0: // closeSection has more to say
	case w.name != "" && s.running:
		s.suspect(CutShort, w.pos, noResult)
	case s.awaitsEnd:
		s.suspect(CutShort, end, "the package started and never ended")
	}
	s.closeSection()
}

// closeSection hands over a section, now that its package and all its names are known.
func (s *stream) closeSection() {
	if w := s.waiting; w.begun && w.fault == "" {
		s.suspect(CutShort, w.pos, noResult)
	}
	if s.crash != nil {
		s.fail(*s.crash)
	} else {
		s.stopWaiting()
	}
	splitProcs(s.entries, s.announced, len(s.failures) > 0)
	set, place := &s.text.set, Key{Instrument: s.config.Get("instrument"), Pkg: s.config.Get("pkg")}
	placed := func(k Key) Key { return Key{place.Instrument, place.Pkg, k.FullName} }
	stems := map[string]bool{}
	for _, e := range s.entries {
		e.Key = placed(e.Key)
		if len(s.badLines) > 0 {
			stems[e.Name] = true
		}
	}
	s.text.merge(s.entries)
	for _, line := range s.badLines {
		// Only a benchmark that prints b.Name starts a line with its name and no GOMAXPROCS.
		if ownName := stems[line.FullName] && s.byName[line.FullName] == nil; !ownName {
			set.BadLines = append(set.BadLines, BadLine{line.Pos, placed(line.Key), line.Fault})
		}
	}
	for _, skip := range s.skips {
		set.Skips = append(set.Skips, Skip{skip.Pos, placed(skip.Key), skip.Reason})
	}
	for _, v := range s.badValues {
		set.BadValues = append(set.BadValues, BadValue{v.Pos, placed(v.Key), v.Unit, v.Text})
	}
	for _, f := range s.failures {
		set.Failures = append(set.Failures, Failure{f.Kind, placed(f.Key), f.Pos, f.Message})
	}
	s.section = section{}
}
