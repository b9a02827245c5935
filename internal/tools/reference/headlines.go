package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// facts writes Markdown about a sound run.
type facts struct {
	run       *rundir.Run
	scenarios []*findings.Scenario
}

// A question sets a form against a base, at the largest size of their scenario.
type question struct{ scenario, text, form, base string }

// questions are fixed, so that no run gets to choose its best results.
var questions = []question{
	{"rockets", "The same objects on a fresh heap, against an aged one", "oop", "oop-aged"},
	{"rockets", "An array of structs, against objects behind interfaces", "aos", "oop"},
	{"rockets", "Columns in plain Go, against those objects", "soa", "oop"},
	{"rockets", "Columns with vectors on every core, against those objects", "soa-par", "oop"},
	{"health", "Tables of the hurt, against a column of flags", "dod", "soa"},
	{"health", "Those tables as Go maps, against slices", "dod-map", "dod"},
	{"guards", "A behavior tree run node by node with vectors, against a shared pointer tree", "batch-simd", "shared"},
	{"arena", "A whole game on an archetype ECS, against objects", "ecs-archetype", "oop"},
}

// worstLosses is how many scenarios the headlines name for their losses.
const worstLosses = 4

// origin says where the run was made, and how far to trust it.
func (f facts) origin() string {
	m, kind := f.run.Machine, ""
	if m.Virtual {
		kind = "a virtual machine with "
	}
	noise, _ := findings.NoiseOf(f.scenarios)
	return fmt.Sprintf("one `make bench` on %s%d threads of %s (L2 %s), with %s, on %s.\n"+
		"Equal means within 5%%, and an unresolved comparison is shown with its 95%% interval. "+
		"Along the ladders, %s Your machine will differ.",
		kind, m.Threads, page.Markdown(m.CPU), human.Bytes(float64(m.Caches.L2)), page.Markdown(f.run.Build.Go), f.run.Started.UTC().Format("2 January 2006"),
		noise)
}

func (f facts) headlines() (string, error) {
	var text strings.Builder
	text.WriteString("| Scenario | Comparison | Result |\n|---|---|---|\n")
	for _, q := range questions {
		i := slices.IndexFunc(f.scenarios, func(s *findings.Scenario) bool { return s.Name == q.scenario })
		if i < 0 {
			return "", fmt.Errorf("the headlines need the scenario %s, which the run lacks", q.scenario)
		}
		s := f.scenarios[i]
		largest := s.Main()[len(s.Main())-1]
		form, base := largest.Result(q.form), largest.Result(q.base)
		if form == nil || base == nil {
			return "", fmt.Errorf("the headlines need %s and %s of %s at %s, and the run lacks one", q.form, q.base, s.Name, s.Label(largest))
		}
		fmt.Fprintf(&text, "| `%s`, %s | %s | %s |\n", s.Name, s.Label(largest), q.text, result(form.Against(base)))
	}
	d := findings.DistributionOf(f.run)
	spread := d.At(suite.AllThreads, d.Nodes[1], d.Work[0])
	fmt.Fprintf(&text, "| `arena`, n=%s | The game on %s on this one machine, against one process | %s |\n",
		human.Size(d.Entities), findings.Processes(spread.Nodes), result(spread.Gain))
	return text.String() + "\n" + f.losses(), nil
}

// result makes a loss stand out.
func result(g stats.Gain) string {
	text := strings.ReplaceAll(findings.Describe(g), "× ", "×&nbsp;")
	if g.Verdict == stats.Slower {
		return "**" + text + "**"
	}
	return text
}

// losses counts where data-oriented design loses, and names the worst.
func (f facts) losses() string {
	type loss struct {
		*findings.Scenario
		findings.Tally
		gain stats.Gain
	}
	var all []loss
	for _, s := range f.scenarios {
		if t := s.Duels(); t.Losses > 0 {
			all = append(all, loss{s, t, t.Loser.Against(t.Winner)})
		}
	}
	duels := findings.AllDuels(f.scenarios)
	if all == nil {
		return duels.Undefeated() + "\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "**Data-oriented design also loses.** In %d of the %d scenarios, and at %s, "+
		"the best data-oriented form is slower than the best form with objects or structs. At worst:\n\n",
		len(all), len(f.scenarios), duels.Share())
	text.WriteString("| Scenario | Comparison | Result |\n|---|---|---|\n")
	slices.SortStableFunc(all, func(a, b loss) int { return cmp.Compare(a.gain.Speedup, b.gain.Speedup) })
	for _, l := range all[:min(len(all), worstLosses)] {
		conditions := ""
		for _, setting := range l.Worst.Set {
			param := l.Param(setting.Key)
			conditions += fmt.Sprintf("; %s: %s%s", page.Markdown(param.Doc), human.Exact(setting.Value), page.Markdown(param.Unit))
		}
		fmt.Fprintf(&text, "| `%s`, n=%s | `%s` against `%s`%s | %s |\n",
			l.Name, human.Size(l.Worst.N), l.Loser.Form.Name, l.Tally.Winner.Form.Name, conditions, result(l.gain))
	}
	return text.String()
}

// distribution has a column for each way to play, and a row for each amount of work.
func (f facts) distribution() string {
	d := findings.DistributionOf(f.run)
	table := page.Table{Header: []string{"work"}, Numbers: 1}
	for _, work := range d.Work {
		table.Rows = append(table.Rows, page.Row(fmt.Sprint(work)))
	}
	for _, threads := range d.Threads {
		for _, nodes := range d.Nodes {
			table.Header = append(table.Header, findings.Processes(nodes)+", threads="+threads)
			for i, work := range d.Work {
				table.Rows[i] = append(table.Rows[i], page.Text(human.Exact(human.Round(d.At(threads, nodes, work).Time.Median/1e6, 2))))
			}
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Milliseconds per tick at n=%d in the [reference run](../%s):\n", d.Entities, folder)
	_ = page.Page{Intro: []page.Block{table, page.List(d.Sentences())}}.WriteMarkdown(&text) // a Builder does not fail
	return text.String()
}
