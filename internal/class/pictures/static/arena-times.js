// Draws the frame times of one size: a strip that stands for the whole budget,
// and under it a bar for each form, magnified if they take little of it.
"use strict";

Pictures.FrameTimes = class {
  static milliseconds = (ns) => `${(ns / 1e6).toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 })} ms`;

  // scaleOf returns the nanoseconds of a full bar. It follows the typical ticks, so
  // that one spike does not flatten every bar; a spike may run off it.
  static scaleOf(forms, budget) {
    const longest = 1.4 * Math.max(...forms.map((form) => form.typical));
    const decade = 10 ** Math.floor(Math.log10(longest));
    return longest > budget / 2 ? Math.max(longest, budget) : Math.ceil(longest / decade) * decade;
  }

  constructor(container, forms, budget) {
    const { element, shape, withVariables } = Pictures;
    const { milliseconds, scaleOf } = Pictures.FrameTimes;
    this.budget = budget;
    this.scale = scaleOf(forms, budget);
    this.rows = forms.map((form) => {
      const [time, share] = [element("b", "pic-time"), element("span", "pic-share")];
      const track = element("div", "pic-track", element("i", "pic-bar"), element("i", "pic-mark"));
      const row = element("div", "pic-row", element("span", "pic-name", form.name), track, time, share);
      row.dataset.family = form.family;
      return { form, row, time, share };
    });

    const whole = Math.max(this.scale, budget);
    const magnified = (100 * this.scale) / whole;
    const strip = element("div", "pic-strip", element("i", "pic-budget"), element("i", "pic-window"));
    const funnel = shape("svg", { class: "pic-funnel", viewBox: "0 0 100 1", preserveAspectRatio: "none" }, shape("path", { d: `M0 0H${magnified}L100 1H0z` }));
    container.replaceChildren(
      element("div", "pic-row", element("b", "", "Budget"), strip, element("b", "pic-time", milliseconds(budget)), element("span", "pic-share", "100%")),
      element("div", "pic-row", element("span", ""), funnel),
      ...this.rows.map(({ row }) => row),
      element("div", "pic-row", element("span", ""), element("div", "pic-axis", element("span", "", "0"), element("span", "", milliseconds(this.scale)))),
    );
    container.classList.toggle("pic-unmagnified", this.scale >= budget);
    withVariables(container, { budget: budget / whole, window: this.scale / whole });
  }

  draw(tick) {
    const length = (ns) => Math.min(1, ns / this.scale);
    for (const { form, row, time, share } of this.rows) {
      const ns = form.ticks?.[tick] ?? form.typical;
      const mark = form.ticks ? Math.max(...form.ticks.slice(0, tick + 1)) : form.p99;
      time.textContent = Pictures.FrameTimes.milliseconds(ns);
      share.textContent = `${((100 * ns) / this.budget).toFixed(ns < this.budget / 10 ? 1 : 0)}%`;
      row.classList.toggle("pic-over", ns > this.budget);
      row.classList.toggle("pic-unmarked", !mark);
      row.classList.toggle("pic-beyond", mark > this.scale);
      Pictures.withVariables(row, { bar: length(ns), mark: length(mark ?? 0) });
    }
  }
};
