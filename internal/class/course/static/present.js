// Presentation mode: one step of a lesson at a time. The address holds the
// position, as #slide-3, or as #slide-code for the step with that id.
"use strict";
(() => {
	const root = document.documentElement;
	const steps = [...document.querySelectorAll("main > .step")];
	const byID = (id) => document.getElementById(id);
	let current = -1; // while reading

	// fit shrinks a step until it needs no scrolling: fonts differ between machines.
	function fit() {
		const step = steps[current];
		for (let percent = 100; step && percent >= 60; percent -= 2) {
			step.style.setProperty("--fit", percent / 100);
			if (step.scrollHeight <= step.clientHeight && step.scrollWidth <= step.clientWidth) break;
		}
	}

	function show(index) {
		current = Math.max(0, Math.min(steps.length - 1, index));
		root.classList.add("present");
		steps.forEach((step, i) => step.classList.toggle("current", i === current));
		byID("position").textContent = `${current + 1} / ${steps.length}`;
		root.style.setProperty("--progress", `${(100 * (current + 1)) / steps.length}%`);
		history.replaceState(null, "", `#slide-${current + 1}`);
		steps[current].querySelector("h1, h2").focus({ preventScroll: true });
		fit();
	}

	function leave() {
		const step = steps[current];
		current = -1;
		root.classList.remove("present");
		history.replaceState(null, "", `#${step.id || "main"}`);
		step.scrollIntoView();
		if (document.fullscreenElement) document.exitFullscreen();
	}

	// move goes on into the neighboring lesson at either end.
	function move(by) {
		const neighbor = document.querySelector(by > 0 ? "a[rel=next]" : "a[rel=prev]");
		if (steps[current + by]) show(current + by);
		else if (neighbor) location.href = `${neighbor.href}#slide-${by > 0 ? 1 : "last"}`;
	}

	function follow() {
		const place = location.hash.match(/^#slide-(.+)$/)?.[1];
		if (place === "last") show(steps.length - 1);
		else if (place) show(/^\d+$/.test(place) ? place - 1 : steps.indexOf(byID(place)));
		else if (current >= 0) show(steps.indexOf(byID(location.hash.slice(1))));
	}

	const start = () => show(steps.findIndex((step) => step.getBoundingClientRect().bottom > innerHeight / 4));
	const forward = () => move(1), back = () => move(-1);
	const keys = {
		ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
		ArrowLeft: back, ArrowUp: back, PageUp: back,
		Home: () => show(0), End: () => show(steps.length - 1), Escape: leave, p: leave,
		a: () => steps[current].querySelector(".answer")?.toggleAttribute("open"),
		r: () => steps[current].querySelector(".run button")?.click(),
		f: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.()),
	};

	document.addEventListener("keydown", (event) => {
		const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
		const owned = event.target.closest(key === " " ? "button, summary, select, input" : "select, input") && !key.startsWith("Page");
		if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || owned) return;
		const action = current < 0 ? key === "p" && start : key === " " && event.shiftKey ? back : keys[key];
		if (action) {
			event.preventDefault();
			action();
		}
	});
	// After a click with the mouse, the space bar must step and not click again.
	document.addEventListener("click", (event) => {
		if (current >= 0 && event.detail > 0) event.target.closest(".run button, summary")?.blur();
	});
	for (const [id, action] of Object.entries({ present: start, forward, back, leave })) byID(id).addEventListener("click", action);
	for (const change of ["toggle", "measured"]) document.addEventListener(change, fit, true);
	addEventListener("resize", fit);
	addEventListener("load", fit);
	addEventListener("hashchange", follow);
	document.querySelector(".tools").hidden = false;
	follow();
})();
