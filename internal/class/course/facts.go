package course

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"example.com/dodbench/internal/report/booklet"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/suite/catalog"
)

func (p *page) probes() (findings.Machine, bool) {
	if p.Run.Probes == nil {
		return findings.Machine{}, false
	}
	return findings.Machine{Plan: *p.Run.Probes, Caches: p.Run.Machine.Caches, Results: p.Run.Probed}, true
}

// finding holds a whole sentence about the run, or says what it lacks if that is empty.
func (p *page) finding(sentence, needs string) string {
	if sentence == "" {
		return p.hold(markup("%s.", p.lacks(needs)))
	}
	return p.hold(computed(sentence))
}

func computed(sentence string) template.HTML {
	return markup(`<span class="finding">%s</span>`, sentence)
}

func (p *page) misprediction() string {
	m, _ := p.probes()
	return p.finding(m.Misprediction(), "the probe of branches")
}

func (p *page) falseSharing() string {
	sentence := ""
	if m, ok := p.probes(); ok {
		sentence = m.FalseSharing()
	}
	return p.finding(sentence, "the probe of false sharing")
}

// latency charts the time of one dependent load against the working set.
func (p *page) latency() (string, error) {
	m, ok := p.probes()
	lines := chart.Lines{XLabel: "working set", YLabel: "ns per load", XText: human.Bytes}
	line := chart.Line{Key: chart.Key{Name: "one load", Family: "soa"}}
	for _, size := range m.Sizes {
		load := m.Time(probe.LatencyName(size))
		lines.X, line.Y, ok = append(lines.X, float64(size)), append(line.Y, booklet.Estimate(load)), ok && load.Median > 0
	}
	if !ok {
		return p.lacksFigure("the probe of latency"), nil
	}
	for level, size := range []int{m.Caches.L1, m.Caches.L2, m.Caches.L3} {
		if size > 0 {
			lines.Marks = append(lines.Marks, chart.Mark{X: float64(size), Label: fmt.Sprint("L", level+1)})
		}
	}
	lines.Lines = []chart.Line{line}
	return p.plot("The time of one load that cannot be foreseen", lines)
}

// worst gives a form's longest tick, in the median pass.
func (p *page) worst(d *Demo, form string) (string, error) {
	if r := d.results.Result(form); r != nil {
		if ns, ok := findings.Median(r.Frames, frames.WorstUnit); ok {
			mean := r.Time.Median * float64(r.Case.Entities)
			return p.hold(markup(`<span class="finding">%s on average, and <strong>%s</strong> at worst</span>`, human.Time(mean), human.Time(ns))), nil
		}
	}
	return p.hold(p.lacks("the single ticks of " + d.Label)), d.check(form)
}

// samples shows every sample of a demo on one axis that starts at zero.
func (p *page) samples(d *Demo) (string, error) {
	if len(d.results.Results) < len(d.Plan.Cases) {
		return p.lacksFigure("times for " + d.Label), nil
	}
	longest := 0.0
	for _, r := range d.results.Results {
		longest = max(longest, slices.Max(r.Time.Values))
	}
	var rows []map[string]any
	for _, r := range d.results.Results {
		var at []template.CSS
		for _, v := range r.Time.Values {
			at = append(at, template.CSS(fmt.Sprintf("%.1f%%", 100*v/longest)))
		}
		span := human.Number(slices.Min(r.Time.Values)) + " to " + human.Number(slices.Max(r.Time.Values))
		rows = append(rows, map[string]any{"Form": r.Form, "At": at, "Span": span})
	}
	return p.show("samples", map[string]any{"Rows": rows, "Label": d.Label, "Entity": d.entity(), "Run": p.RunName()})
}

// defeats lists where data-oriented design loses in some scenarios.
func (p *page) defeats(names ...string) (string, error) {
	all := findings.Of(p.Run)
	var items []template.HTML
	for _, name := range names {
		if _, err := catalog.Find(name); err != nil {
			return "", err
		}
		var sentence template.HTML
		if i := slices.IndexFunc(all, func(s *findings.Scenario) bool { return s.Name == name }); i < 0 {
			sentence = markup("%s.", p.lacks("the scenario "+name))
		} else if defeat := all[i].Defeat(); defeat != "" {
			sentence = computed(defeat)
		} else {
			sentence = computed(findings.Standing(all[i]))
		}
		items = append(items, markup("<code>%s</code>: %s", name, sentence))
	}
	return p.show("list", items)
}

func (p *page) noise() string {
	sentence := ""
	if noise, ok := findings.NoiseOf(findings.Of(p.Run)); ok {
		sentence = "In " + p.RunName() + ", " + noise.String()
	}
	return p.finding(sentence, "confidence intervals")
}

// distribution lists where several processes pay, and what they send.
func (p *page) distribution() (string, error) {
	d := findings.DistributionOf(p.Run)
	if d == nil {
		return p.lacksFigure("the distributed game"), nil
	}
	var items []template.HTML
	for _, sentence := range d.Sentences() {
		// In a lesson, "this machine" is the reader's.
		items = append(items, computed(strings.ReplaceAll(sentence, "on this machine", "in "+p.RunName())))
	}
	return p.show("list", items)
}
