// Joins the parts, and keeps an answer from passing for that of another log.

let revision = 0; // counts requests and edits; an answer to an earlier one is dropped

// setStatus dims the answer for as long as there is something to say of it.
function setStatus(text, isBusy = false) {
  $("status").textContent = text;
  $("output").ariaBusy = String(isBusy);
  $("output").classList.toggle("stale", text !== "");
  $("answer").inert = text !== "";
}

function markStale() {
  revision++;
  setStatus("Out of date: the log or an option has changed. Find the longest again.");
}

// solve answers the log as it is now, or one group of it.
async function solve(group) {
  const request = ++revision, given = readOptions(), hadFocus = $("answer").contains(document.activeElement);
  const query = group ? forGroup(given, group) : new URLSearchParams(given);
  if (query.has("by") && !group) query.delete("explain");
  setStatus("Working…", true);
  const answer = await ask(logBlob(), query);
  if (request !== revision) return;
  setStatus("");
  showAnswer(answer, given, group, solve);
  if (hadFocus) $("output").focus({preventScroll: true}); // the control that had it may be gone
}

// solveAndReveal is solve for what happens in the form. On a phone the answer is below that.
async function solveAndReveal() {
  await solve();
  const {top, bottom} = $("headline").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) $("output").scrollIntoView();
}

async function openFile(file) {
  if (!file) return;
  await takeFile(file);
  await solveAndReveal();
}

function wireForm() {
  for (const [name, example] of Object.entries(examples)) {
    $("examples").append(button(name, () => {
      takeExample(example);
      solveAndReveal();
    }));
  }
  $("restore").onclick = () => {
    restoreLog();
    solveAndReveal();
  };
  $("form").onsubmit = (event) => {
    event.preventDefault();
    solveAndReveal();
  };
  $("options").oninput = ({target}) => {
    addEmptyField(target.name);
    markStale();
  };
  $("log").onpaste = (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted === "" || !takePaste(pasted)) return;
    event.preventDefault();
    solveAndReveal();
  };
  $("log").oninput = (event) => {
    takeEdit();
    if (event.inputType === "insertFromPaste") solveAndReveal();
    else markStale();
  };
  $("log").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) solveAndReveal();
  };
}

function wireFiles() {
  $("choose").onclick = $("choose-again").onclick = () => $("file").click();
  $("file").onchange = () => {
    openFile($("file").files[0]);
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
    openFile(event.dataTransfer.files[0]);
  };
}

// It waits for the files after this one to have run.
queueMicrotask(() => {
  wireForm();
  wireFiles();
  wireSteps();
  $("description").href = base + "openapi.json";
  $("all-groups").onclick = () => solve();
  window.onresize = () => charts.forEach((chart) => chart.draw());
  takeExample(examples.Puzzle);
  solve();
});
