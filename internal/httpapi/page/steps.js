// Walks along the log: through every push, or where the log is too long for that, through the longest.

let walk = null;

// leads returns, for each step, the index of the push that leads after it, or
// -1. It decides nothing: the API names the leader, and this finds that button's bar.
function leads(steps) {
  let lead = -1;
  return steps.map((step, i) => {
    const overtakes = !step.break && (lead < 0 || !same(step.leader, steps[lead].button) || exact(step.duration) > exact(steps[lead].duration));
    return lead = overtakes ? i : lead;
  });
}

function barKind(push, result) {
  if (push.break) return "break";
  if (same(push.position, result.position)) return "longest";
  return same(push.duration, result.duration) ? "tie" : "";
}

// showSteps takes null to show none.
function showSteps(result) {
  $("steps").hidden = !result;
  if (!result) return;
  const pushes = result.steps?.map((step, i) => ({...step, position: {digits: String(i)}})) ??
    result.top.toSorted((a, b) => approximate(a.position) - approximate(b.position));
  const bars = pushes.map((push) => ({
    at: approximate(push.position), size: approximate(push.duration), kind: barKind(push, result), name: label(push.button), caption: push.duration.digits,
  }));
  const count = (kind) => bars.filter((bar) => bar.kind === kind).length;
  const chart = drawChart($("timeline"), bars, approximate(result.count), {ends: ["push 1", counted(result.count)], onPick: showStep});
  walk = {result, pushes, chart, leads: result.steps && leads(result.steps), longest: bars.findIndex((bar) => bar.kind === "longest")};

  $("tie-legend").hidden = count("tie") === 0;
  $("tie-legend").textContent = `tied (${counted(count("tie"))})`;
  $("break-legend").hidden = count("break") === 0;
  $("leader-legend").hidden = $("later-legend").hidden = !result.steps;
  $("drawn-legend").hidden = pushes.length === approximate(result.count);
  $("drawn-legend").textContent = `the ${counted(pushes.length)} longest, each at its place in the log`;
  $("step").max = pushes.length - 1;
  showStep(walk.longest);
}

function showStep(wanted) {
  const {result, pushes} = walk, i = Math.max(0, Math.min(wanted, pushes.length - 1)), push = pushes[i];
  const rank = result.top.findIndex((listed) => same(listed.position, push.position));
  walk.chart.select(i, walk.leads?.[i]);
  $("step").value = i;
  setInactive($("first"), i === 0);
  setInactive($("previous"), i === 0);
  setInactive($("next"), i === pushes.length - 1);
  $("step").ariaValueText = $("step-title").textContent =
    `Push ${counted(approximate(push.position) + 1)} of ${counted(result.count)}: button ${label(push.button)}` + (rank < 0 ? "" : `, on line ${counted(result.top[rank].line)}`);
  $("sum").textContent = sum(push, result.clock);
  $("verdict").textContent = walk.leads ? verdict(i) : rank === 0 ? "The longest push." : `Number ${counted(rank + 1)} among the longest.`;
}

function verdict(i) {
  const {pushes, result} = walk, step = pushes[i], rival = pushes[walk.leads[i - 1]], takesLead = walk.leads[i] === i;
  if (step.break) return "A break: it is longer than max, so it can't win.";
  const leader = `Button ${label(step.leader)}`;
  if (!rival) return `${leader} leads so far.` + (i === walk.longest && tiedButtons(result).length > 1 ? " Later it wins a tie, being smaller." : "");
  if (same(step.duration, rival.duration)) {
    const why = same(step.button, rival.button) ? "the earlier push" : "the smaller button";
    return `A tie, which ${why} wins. ${leader} ${takesLead ? "takes" : "keeps"} the lead.`;
  }
  const rivalDuration = durationLabel(rival.duration, result.clock);
  if (!takesLead) return `${leader} keeps the lead, with ${rivalDuration}.`;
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
