// Works out the state of a form's cache lines at a moment of its recording.
// Hits and misses are the simulator's; this only adds them up.
"use strict";

Pictures.cache = (() => {
  const lineSize = 64;

  const unpack = ([line, offset, size, source, misses]) => ({ line, offset, size, source, miss: misses > 0 });

  // A moment is {step, access}: the first step steps have begun, and the last
  // of them has made access accesses, or all of them if that is null.
  function split(form, { step, access }) {
    const last = (form.steps[step - 1] ?? []).map(unpack);
    const from = access === null ? 0 : access - 1;
    return {
      before: [...form.steps.slice(0, Math.max(0, step - 1)).flat().map(unpack), ...last.slice(0, from)],
      now: last.slice(from, access ?? last.length),
    };
  }

  // A line is resident if its first access hits: it was in the cache before the recording.
  function firstLines(form) {
    const lines = Array(form.lines);
    for (const access of form.steps.flat().map(unpack)) {
      lines[access.line] ??= { loads: 0, missed: false, bytes: Array(lineSize).fill(access.miss ? "absent" : "resident") };
    }
    return lines;
  }

  function apply(state, access, isNow) {
    const line = state.lines[access.line];
    if (access.miss) {
      state.misses++;
      line.loads++;
      line.missed ||= isNow;
      line.bytes.fill("unused");
    }
    const bytes = [access.offset, access.offset + access.size];
    state.usedBytes += line.bytes.slice(...bytes).filter((byte) => byte === "unused").length;
    line.bytes.fill(isNow ? "now" : "used", ...bytes);
  }

  function replay(form, moment) {
    const { before, now } = split(form, moment);
    const state = { lines: firstLines(form), now, misses: 0, usedBytes: 0 };
    for (const access of before) apply(state, access, false);
    for (const access of now) apply(state, access, true);
    return { ...state, loadedBytes: state.misses * lineSize };
  }

  // moments keeps forms in step: the one with fewer accesses in a step waits for the other.
  function moments(forms, byAccess) {
    const all = [{ step: 0, access: null }];
    forms[0].steps.forEach((_, i) => {
      const accesses = Math.max(...forms.map((form) => form.steps[i].length));
      if (!byAccess) all.push({ step: i + 1, access: null });
      for (let access = 1; byAccess && access <= accesses; access++) all.push({ step: i + 1, access });
    });
    return all;
  }

  // missCurve returns the misses before any step, and after each.
  function missCurve(form) {
    let misses = 0;
    return [0, ...form.steps.map((step) => (misses += step.map(unpack).filter((access) => access.miss).length))];
  }

  return { replay, moments, missCurve };
})();
