// The behavior-tree stepper. The stylesheet places everything by index and depth.
"use strict";

Pictures.define("behavior-tree", (figure, { nodes, steps }) => {
  const { element, withVariables } = Pictures;
  const find = (selector) => figure.querySelector(selector);
  const contains = (outer, inner) => outer <= inner && inner < nodes[outer].end;
  const ancestors = (index) => [...nodes.keys()].filter((i) => i < index && contains(i, index));

  function build(node, index) {
    const above = ancestors(index);
    const place = (part) => withVariables(part, { index, depth: above.length, parent: above.at(-1) ?? 0 });
    const name = node.type.replace("Reactive", "Reactive ") + (node.kind === "condition" ? "?" : "");
    return {
      edge: place(element("i", index > 0 ? "pic-edge" : "")),
      node: place(element("div", `pic-node pic-${node.kind}`, name)),
      entry: place(element("div", `pic-entry pic-${node.kind}`, element("b", "", index), element("span", "", node.kind === "inner" ? `end ${node.end}` : name))),
      bit: place(element("div", "pic-bit")),
    };
  }

  const parts = nodes.map(build);
  const jumps = element("div", "pic-jumps");
  for (const part of ["edge", "node", "entry", "bit"]) find(".pic-diagram").append(...parts.map((all) => all[part]));
  withVariables(find(".pic-diagram"), { nodes: nodes.length, levels: Math.max(...nodes.map((_, i) => ancestors(i).length)) + 1 }).append(jumps);

  function drawFact(selector, holds, text) {
    find(selector).textContent = text;
    find(selector).classList.toggle("pic-holds", holds);
  }

  function drawNode({ edge, node, entry, bit }, index, step, calls) {
    const running = step.running.some((set, i) => set && contains(index, i));
    const called = calls.findLast((call) => call.node === index);
    const current = step.node === index && step.event !== "end";
    for (const part of [node, entry]) part.classList.toggle("pic-current", current);
    entry.dataset.result = called?.result ?? "";
    node.dataset.result = called?.result ?? (running ? "RUNNING" : "");
    edge.classList.toggle("pic-taken", step.event === "end" ? running : contains(index, step.node));
    bit.textContent = Number(step.running[index]);
    bit.dataset.result = step.running[index] ? "RUNNING" : "";
  }

  function draw(position) {
    const step = steps[position];
    const calls = steps.slice(0, position + 1).filter(({ tick, event }) => tick === step.tick && (event === "tick" || event === "halt"));
    parts.forEach((part, index) => drawNode(part, index, step, calls));

    const route = [0, ...calls.filter((call) => call.event === "tick").map((call) => call.node)];
    jumps.replaceChildren(...route.slice(1).map((to, i) => withVariables(element("i", "pic-jump"), { from: route[i], to })));

    const doing = nodes.filter((_, i) => step.running[i]).map((node) => node.type);
    drawFact(".pic-hurt", step.hurt, step.hurt ? "is hurt" : "is unhurt");
    drawFact(".pic-enemy", step.enemy, step.enemy ? "sees an enemy" : "sees nobody");
    drawFact(".pic-doing", doing.length > 0, `runs ${doing.join(" and ") || "nothing"}`);
    find(".pic-caption").textContent = step.caption;
    find(".pic-caption").dataset.event = step.event;
  }

  new Pictures.Player(figure).load({
    length: steps.length,
    draw,
    label: (i) => `tick ${steps[i].tick} of ${steps.at(-1).tick}`,
    isMajor: (i) => steps[i].event === "end",
    interval: 2200,
  });
});
