// This file walks along the log: through every push, or where the log is too long for that, through the longest.
// It gives barKind, showSteps, placeOf, wireSteps.

let walk = null;

// leads returns, for each step, the index of the push that leads after it, or
// -1. It decides nothing: the API names the leader, and this finds that button's bar.
function leads(steps) {
  let lead = -1;
  return steps.map((step, i) => {
    if (overtakes(step, steps[lead])) {
      lead = i;
    }
    return lead;
  });
}

function overtakes(step, leading) {
  if (step.break) {
    return false;
  }
  if (!leading || !same(step.leader, leading.button)) {
    return true;
  }
  return exact(step.duration) > exact(leading.duration);
}

function barKind(push, result) {
  if (push.break) {
    return "break";
  }
  if (same(push.position, result.position)) {
    return "longest";
  }
  return same(push.duration, result.duration) ? "tie" : "";
}

// showSteps takes null to show none.
function showSteps(result) {
  $("steps").hidden = !result;
  if (!result) {
    return;
  }
  const pushes =
    result.steps?.map((step, i) => ({...step, position: {digits: String(i)}})) ??
    result.top.toSorted((a, b) => approximate(a.position) - approximate(b.position));
  const bars = pushes.map((push) => ({
    at: approximate(push.position),
    size: approximate(push.duration),
    kind: barKind(push, result),
    name: label(push.button),
    caption: push.duration.digits,
  }));
  const chart = drawChart($("timeline"), bars, approximate(result.count), {
    titles: {x: result.measure === measures.hold ? "pushes, as they end" : "pushes, in order", y: measureName(result)},
    ends: ["first", "last"],
    onPick: showStep,
  });
  walk = {
    result,
    pushes,
    chart,
    leads: result.steps ? leads(result.steps) : null,
    longest: bars.findIndex((bar) => bar.kind === "longest"),
  };

  $("tie-legend").hidden = !bars.some((bar) => bar.kind === "tie");
  $("break-legend").hidden = !bars.some((bar) => bar.kind === "break");
  $("leader-legend").hidden = !result.steps;
  $("drawn-legend").hidden = pushes.length === approximate(result.count);
  $("drawn-legend").textContent = `the ${pushes.length} longest, each at its place in the log`;
  $("sum-meaning").textContent = result.measure.sum;
  $("step").max = pushes.length - 1;
  showStep(walk.longest);
}

// placeOf says which push of a result one is.
function placeOf(push, result) {
  return `Push ${approximate(push.position) + 1} of ${result.count.digits}`;
}

function showStep(wanted) {
  const {result, pushes} = walk;
  const i = Math.max(0, Math.min(wanted, pushes.length - 1));
  const push = pushes[i];
  const rank = result.top.findIndex((listed) => same(listed.position, push.position));
  const title =
    `${placeOf(push, result)}: button ${label(push.button)}` +
    (rank < 0 ? "" : `, on line ${result.top[rank].line.digits}`);
  walk.chart.select(i, walk.leads?.[i]);
  $("step").value = i;
  $("step").ariaValueText = title;
  $("step-title").textContent = title;
  setInactive($("first"), i === 0);
  setInactive($("previous"), i === 0);
  setInactive($("next"), i === pushes.length - 1);
  $("sum").textContent = sum(push, result);
  if (push.break) {
    $("verdict").textContent = "A break: it is longer than the longest push that counts.";
  } else {
    $("verdict").textContent = walk.leads ? verdict(i) : `Number ${rank + 1} among the longest.`;
  }
}

function verdict(i) {
  const {pushes, result} = walk;
  const step = pushes[i];
  const rival = pushes[walk.leads[i - 1]];
  const takesLead = walk.leads[i] === i;
  const leader = `Button ${label(step.leader)}`;
  if (!rival) {
    return `${leader} leads so far.`;
  }
  if (same(step.duration, rival.duration)) {
    const why = same(step.button, rival.button) ? "the earlier push" : "the smaller button";
    return `A tie, which ${why} wins. ${leader} ${takesLead ? "takes" : "keeps"} the lead.`;
  }
  const rivalDuration = durationLabel(rival.duration, result.clock);
  if (!takesLead) {
    return `${leader} keeps the lead, with ${rivalDuration}.`;
  }
  return `Longer than ${rivalDuration}. ${leader} ${same(step.leader, rival.button) ? "extends its" : "takes the"} lead.`;
}

function wireSteps() {
  const current = () => $("step").valueAsNumber;
  $("step").oninput = () => showStep(current());
  $("first").onclick = () => showStep(0);
  $("previous").onclick = () => showStep(current() - 1);
  $("next").onclick = () => showStep(current() + 1);
  $("to-longest").onclick = () => showStep(walk.longest);
}
