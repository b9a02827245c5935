// The arena played back, beside each form's frame time.
"use strict";

Pictures.define("arena", (figure, { game, budgetNs, machine, sizes, first }) => {
  const { element, number, setOptions } = Pictures;
  const find = (selector) => figure.querySelector(selector);
  const [sizeChoice, viewChoice] = [find(".pic-size"), find(".pic-view")];
  const field = new Pictures.Field(find(".pic-field"), game);
  const player = new Pictures.Player(figure);
  let times = null;

  // By the detail of a size.
  const details = [
    { bars: "mean tick", mark: "", still: " The run has no single ticks at this size." },
    { bars: "median tick", mark: "99th percentile", still: " The run kept no single ticks." },
    { bars: "single ticks in a typical pass", mark: "worst so far", still: "" },
  ];

  function describeField(timed) {
    if (timed === game.n) return "The field plays other ticks of the same game.";
    return `The field shows ${number(game.n)} fighters, ${game.n < timed ? "fewer" : "more"} than were timed.`;
  }

  function chooseSize() {
    const size = sizes[sizeChoice.selectedIndex];
    const { bars, mark, still } = details[size.detail];
    times = new Pictures.FrameTimes(find(".pic-times"), size.forms, budgetNs);
    find(".pic-mark-legend").hidden = !mark;
    find(".pic-mark-legend span").textContent = mark;
    find(".pic-note").textContent = `Each form's ${bars}, measured on ${machine} at n=${size.n}.${still} ${describeField(size.n)}`;
  }

  function showNoTimes() {
    find(".pic-size-choice").hidden = find(".pic-mark-legend").hidden = true;
    find(".pic-times").append(
      element("div", "pic-caption", "This run has no frame times for arena. To measure them: ", element("span", "pic-code", "report run --scenario arena")),
    );
  }

  function draw(tick) {
    const { living, dead, bullets } = field.draw(tick, Number(viewChoice.value));
    find(".pic-census").textContent = `${number(living)} alive, ${number(dead)} dead, ${number(bullets)} bullets`;
    times?.draw(tick);
  }

  setOptions(sizeChoice, sizes.map(({ n }) => `${number(n)} fighters`), first);
  sizeChoice.addEventListener("change", chooseSize);
  for (const choice of [sizeChoice, viewChoice]) choice.addEventListener("change", () => draw(player.position));
  if (sizes.length > 0) chooseSize();
  else showNoTimes();
  player.load({
    length: game.ticks.length,
    draw,
    label: (tick) => `tick ${tick + 1} of ${game.ticks.length}`,
    isMajor: (tick) => tick % 10 === 0,
    interval: 80, // about a fifth of the game's speed
  });
});
