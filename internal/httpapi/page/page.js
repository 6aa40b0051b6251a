// Sends the log to the API and shows what comes back. Users' text only ever
// goes into textContent.

const $ = (id) => document.getElementById(id);
const base = location.origin + location.pathname.replace(/\/?$/, "/"); // keeps a stage's prefix
const maxBody = 6 << 20;
const maxShown = 1 << 18; // a text area is slow with more

const examples = {
  "Puzzle": {log: "[[1,2],[2,5],[3,9],[1,15]]"},
  "A tie": {log: "[[9,4],[3,8],[7,12],[1,13],[5,15]]"},
  "Typing": {
    log: "key,direction,time\n" + [..."hello", "Key.space", ..."you"].map((key, i) => {
      const time = [10, 10.21, 10.38, 10.52, 10.74, 11.02, 12.4, 12.58, 12.79][i];
      return `${key},down,${time}\n${key},up,${(time + 0.08).toFixed(2)}\n`;
    }).join(""),
    options: {start: "first", where: "direction=down"},
  },
  "A mistake": {log: "button,time\n1,2\n2,9\n3,5\n1,15\n"},
};

let file = null; // sent in place of the text, byte for byte, until the text is edited
let timeline = null;
let start = "0"; // as the shown request gave it
let latest = 0; // an answer to any earlier request is dropped

// parseExactly turns each number into {digits}, since a float would round it.
function parseExactly(json) {
  return JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g, (token) => token[0] === '"' ? token : `{"digits":"${token}"}`));
}

async function post(query, body) {
  const url = base + "v1/longest-push" + (String(query) && "?" + query);
  if (body.size > maxBody) {
    return {url, problem: {detail: "The log is over 6 MiB. Gzip it, upload it to the input bucket, or use the longpush command."}};
  }
  try {
    const response = await fetch(url, {method: "POST", headers: {"Content-Type": "application/octet-stream"}, body});
    if (response.ok) return {url, result: parseExactly(await response.text())};
    const isProblem = response.headers.get("Content-Type") === "application/problem+json";
    return {url, problem: isProblem ? await response.json() : {detail: `The gateway answered with status ${response.status}.`}};
  } catch {
    return {url, problem: {detail: "The service could not be reached, or the file could not be read. Try again."}};
  }
}

async function solve() {
  const request = ++latest, text = $("log").value, source = file, body = source ?? new Blob([text]);
  const query = new URLSearchParams([...new FormData($("form"))].filter(([, value]) => value !== ""));
  $("output").ariaBusy = "true";
  let answer = await post(query, body);
  if (answer.problem?.code === "too_large" && query.has("explain")) {
    query.delete("explain");
    answer = {...await post(query, body), note: "The log is too long to show push by push, so this is the answer alone."};
  }
  if (request !== latest) return;
  $("output").ariaBusy = "false";
  start = (query.get("start") ?? "0").replace(/.*:.*/, "start"); // steps give clock readings as seconds
  showProblem(answer.problem);
  showResult(answer.result, answer.note);
  $("request").hidden = false;
  $("curl").textContent = curl(answer.url, source, text);
}

function curl(url, source, text) {
  const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
  const start = `curl ${quoted(url)} \\\n  `;
  if (source) return `${start}-H 'Content-Type: application/octet-stream' --data-binary ${quoted("@" + source.name)}`;
  // Nobody wants a long log in a command, and a terminal acts on control characters.
  if (text.length > 2000 || /[^\P{Cc}\n]/u.test(text)) return `${start}--data-binary @log.txt  # save the log as log.txt first`;
  return `${start}--data-raw ${quoted(text)}`;
}

function showProblem(problem) {
  $("problem").hidden = !problem;
  if (!problem) return;
  const places = [problem.line && `line ${problem.line}`, problem.position >= 0 && `event ${problem.position + 1}`].filter(Boolean);
  $("problem-title").textContent = places.length ? `No answer: see ${places.join(", ")}` : "No answer";
  $("problem-detail").textContent = problem.code ? `${problem.detail[0].toUpperCase()}${problem.detail.slice(1)}. (${problem.code})` : problem.detail;
  $("show-line").hidden = !problem.line || !$("log").value;
  $("show-line").textContent = `Show line ${problem.line}`;
  $("show-line").onclick = () => selectLine(problem.line);
  if (problem.code === "invalid_option" || problem.code === "missing_column") $("options").open = true;
}

function selectLine(number) {
  const log = $("log"), lines = log.value.split("\n");
  const from = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  log.focus();
  log.setSelectionRange(from, from + (lines[number - 1] ?? "").length);
  log.scrollTop = (number - 0.5) * parseFloat(getComputedStyle(log).lineHeight) - log.clientHeight / 2;
}

const counted = (number) => Number(number).toLocaleString("en");

function showResult(result, note) {
  $("result").hidden = !result;
  $("steps").hidden = !result?.steps;
  timeline = null;
  if (!result) return;
  const position = Number(result.position.digits);
  $("winner").textContent = label(result.button);
  $("summary").textContent = `Push ${counted(position + 1)} of ${counted(result.count.digits)} lasted ${label(result.duration)}.` +
    (result.skipped ? ` Rows skipped: ${counted(result.skipped.digits)}.` : "");
  $("warnings").replaceChildren(...[...result.warnings ?? [], ...note ? [note] : []].map((text) =>
    Object.assign(document.createElement("li"), {textContent: text})));
  if (result.warnings) $("options").open = true;
  if (!result.steps) return;

  timeline = new Timeline($("timeline"), result);
  const ties = result.steps.filter((_, i) => timeline.isTie(i)).length;
  $("tie-legend").hidden = ties === 0;
  $("tie-legend").textContent = `tied (${counted(ties)})`;
  $("step").max = result.steps.length - 1;
  showStep(position);
}

function showStep(wanted) {
  const {steps} = timeline.result, i = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[i], lead = timeline.leads[i];
  timeline.select(i);
  $("step").value = i;
  // Not disabled, which would take the keyboard's focus away.
  $("first").ariaDisabled = $("previous").ariaDisabled = String(i === 0);
  $("next").ariaDisabled = String(i === steps.length - 1);
  $("step").ariaValueText = $("step-title").textContent = `Push ${counted(i + 1)} of ${counted(steps.length)}: button ${label(step.button)}`;

  const before = i > 0 ? label(steps[i - 1].time) : step.duration.digits === "0" ? label(step.time) : start;
  $("sum").textContent = `${label(step.time)} - ${before} = ${label(step.duration)}`;
  $("verdict").textContent = verdict(step, i > 0 && steps[timeline.leads[i - 1]], lead === i);
}

function verdict(step, rival, takesLead) {
  const leader = `Button ${label(step.leader)}`;
  if (!rival) return `${leader} leads, being first.`;
  if (same(step.duration, rival.duration)) {
    const why = same(step.button, rival.button) ? "the earlier push" : "the smaller button";
    return `A tie, which ${why} wins. ${leader} ${takesLead ? "takes" : "keeps"} the lead.`;
  }
  if (!takesLead) return `${leader} keeps the lead, with ${label(rival.duration)}.`;
  return `Longer than ${label(rival.duration)}. ${leader} ${same(step.leader, rival.button) ? "extends its" : "takes the"} lead.`;
}

function setLog(text, source = null) {
  file = source;
  $("log").value = text;
  $("log").placeholder = source ? "Not shown: the file is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !source;
  $("file-note").textContent = source ? `Sending ${source.name} (${counted(source.size)} bytes) as it is.` : "";
}

async function openFile(chosen) {
  const bytes = chosen.size <= maxShown ? await chosen.arrayBuffer().catch(() => undefined) : undefined;
  let text = "";
  try {
    text = new TextDecoder("utf-8", {fatal: true}).decode(bytes);
  } catch {
    // The API reads more encodings than the text area needs to show.
  }
  setLog(text, chosen);
  await solve();
}

// An example's options would be wrong for the next log, so they go with it.
let exampleOptions = {};
function setExampleOptions(options = {}) {
  const fields = $("form").elements;
  for (const [name, value] of Object.entries(exampleOptions)) if (fields[name].value === value) fields[name].value = "";
  for (const [name, value] of Object.entries(options)) fields[name].value = value;
  exampleOptions = options;
}

function showExample({log, options}) {
  $("form").reset();
  setLog(log);
  setExampleOptions(options);
  if (options) $("options").open = true;
  solve();
}

function takeFile(chosen) {
  if (!chosen) return;
  setExampleOptions();
  openFile(chosen);
}

for (const [name, example] of Object.entries(examples)) {
  $("examples").append(Object.assign(document.createElement("button"), {type: "button", textContent: name, onclick: () => showExample(example)}));
}
$("description").href = base + "openapi.json";
$("form").onsubmit = async (event) => {
  event.preventDefault();
  await solve();
  $("output").scrollIntoView({block: "nearest"}); // on a phone it is below the form
};
$("log").oninput = (event) => {
  if (file) setLog($("log").value);
  if (event.inputType === "insertFromPaste") {
    setExampleOptions();
    solve();
  }
};
$("log").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) solve();
};
$("choose").onclick = () => $("file").click();
$("file").onchange = () => {
  takeFile($("file").files[0]);
  $("file").value = ""; // so that the same file can be chosen again
};
document.ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length) event.preventDefault();
  takeFile(event.dataTransfer.files[0]);
};

const current = () => $("step").valueAsNumber;
$("step").oninput = () => showStep(current());
$("first").onclick = () => showStep(0);
$("previous").onclick = () => showStep(current() - 1);
$("next").onclick = () => showStep(current() + 1);
$("to-longest").onclick = () => showStep(Number(timeline.result.position.digits));
$("timeline").onclick = (event) => showStep(timeline.indexAt(event.clientX));
window.onresize = () => {
  timeline?.draw();
  timeline?.select(current());
};

showExample(examples.Puzzle);
