package course

import (
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// A Demo is some forms of one scenario on one input.
type Demo struct {
	// Plan is the demo's cases, from the catalog and for the clock alone, in the lesson's order.
	Plan  suite.Plan
	Label string // such as "rockets, n=16K"

	id        string
	options   Options
	counts    []count
	estimates map[string]estimate // by form, of the first count
	results   *findings.Point     // in the run shown; it may be empty
}

// demo selects forms at a point of the default preset, written as "n=64K, hurt=1%".
func (p *page) demo(scenario, point string, forms ...string) (*Demo, error) {
	d := &Demo{Label: scenario + ", " + point, options: p.Options, estimates: map[string]estimate{}}
	var err error
	d.Plan, err = p.choose(scenario, forms, func(s *findings.Scenario, at suite.Point) bool {
		return s.Label(&findings.Point{Point: at}) == point
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Label, err)
	}
	d.results = d.resultsIn(p.Run)
	return d, nil
}

// choose returns the default preset's cases of some forms, at the points that pass a test.
func (b *builder) choose(scenario string, forms []string, wanted func(*findings.Scenario, suite.Point) bool) (suite.Plan, error) {
	i := slices.IndexFunc(b.plan.Scenarios, func(s suite.Scenario) bool { return s.Name == scenario })
	if i < 0 || len(forms) == 0 {
		return suite.Plan{}, errors.New("name a scenario of the catalog, and its forms")
	}
	plan, s := suite.Plan{Scenarios: b.plan.Scenarios[i : i+1]}, &findings.Scenario{Scenario: b.plan.Scenarios[i]}
	for _, form := range forms {
		before := len(plan.Cases)
		for _, c := range b.plan.Cases {
			if c.Scenario == scenario && c.Form == form && wanted(s, c.Point) {
				plan.Cases = append(plan.Cases, suite.Case{Scenario: scenario, Form: form, Point: c.Point, Entities: c.Entities, Ticks: c.Ticks})
			}
		}
		if len(plan.Cases) == before {
			return plan, fmt.Errorf("the default preset does not measure %s there", form)
		}
	}
	return plan, nil
}

// narrow returns what a run found for the cases of a plan of one scenario, or nil.
func narrow(run *rundir.Run, plan suite.Plan) *findings.Scenario {
	part := *run
	part.Cases = slices.DeleteFunc(slices.Clone(run.Cases), func(c suite.Case) bool {
		return c.Scenario != plan.Scenarios[0].Name
	})
	found := findings.Of(&part)
	if len(found) == 0 {
		return nil
	}
	return found[0].Only(func(c suite.Case) bool {
		return slices.ContainsFunc(plan.Cases, func(wanted suite.Case) bool {
			return c.Form == wanted.Form && c.N == wanted.N && slices.Equal(c.Set, wanted.Set)
		})
	})
}

func (d *Demo) resultsIn(run *rundir.Run) *findings.Point {
	if s := narrow(run, d.Plan); s != nil {
		return s.Points[0]
	}
	return &findings.Point{}
}

func (d *Demo) entity() string { return d.Plan.Scenarios[0].Entity }

func (d *Demo) check(forms ...string) error {
	for _, form := range forms {
		if !slices.ContainsFunc(d.Plan.Cases, func(c suite.Case) bool { return c.Form == form }) {
			return fmt.Errorf("the demo of %s has no form %s", d.Label, form)
		}
	}
	return nil
}

// compare returns how a form stands to a base, as a sentence without its period.
func (p *page) compare(d *Demo, form, base string) (stats.Gain, template.HTML) {
	r, b := d.results.Result(form), d.results.Result(base)
	if r == nil || b == nil {
		return stats.Gain{}, markup("[%s]", p.lacks(fmt.Sprintf("the times of %s and %s (%s)", form, base, d.Label)))
	}
	gain := r.Against(b)
	link := "is <strong>" + findings.Describe(gain) + "</strong> than"
	switch gain.Verdict {
	case stats.Equal:
		link = "is <strong>equal</strong> to"
	case stats.Unresolved:
		link = "is <strong>unresolved</strong> (" + findings.Interval(gain) + ") against"
	}
	return gain, markup(`<span class="finding"><code>%s</code> %s <code>%s</code></span>`, form, template.HTML(link), base)
}

func (p *page) versus(d *Demo, form, base string) (string, error) {
	_, sentence := p.compare(d, form, base)
	return p.hold(sentence), d.check(form, base)
}

// The choices of every poll, lettered from A.
var choices = []string{"slower", "equal within 5%", "up to 2× faster", "2 to 5× faster", "over 5× faster"}

func letterOf(g stats.Gain) string {
	switch {
	case g.Verdict == stats.Slower:
		return "A"
	case g.Verdict == stats.Equal:
		return "B"
	case g.Speedup < 2:
		return "C"
	case g.Speedup <= 5:
		return "D"
	}
	return "E"
}

func (p *page) poll() (string, error) { return p.show("poll", choices) }

// verdict answers a poll. No choice is right if the comparison is unresolved.
func (p *page) verdict(d *Demo, form, base string) (string, error) {
	gain, sentence := p.compare(d, form, base)
	r, b := d.results.Result(form), d.results.Result(base)
	switch {
	case r == nil || b == nil: // the sentence says what the run lacks
	case gain.Verdict == stats.Unresolved:
		sentence = markup("<strong>No answer</strong> in %s: %s", p.RunName(), sentence)
	default:
		sentence = markup("<strong>%s</strong> in %s: %s, at %s against %s ns per %s", letterOf(gain), p.RunName(),
			sentence, human.Number(r.Time.Median), human.Number(b.Time.Median), d.entity())
	}
	return p.hold(sentence), d.check(form, base)
}

// command returns how to measure the demo from a terminal.
func (d *Demo) command() string {
	var forms []string
	for _, c := range d.Plan.Cases {
		forms = append(forms, c.Form)
	}
	c := d.Plan.Cases[0]
	return fmt.Sprintf("report run --scenario %s --form %s --set %s",
		c.Scenario, strings.Join(forms, ","), strings.ReplaceAll(c.String(), "/", " --set "))
}
