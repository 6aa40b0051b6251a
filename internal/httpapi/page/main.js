// This file joins the parts, and keeps an answer from passing for that of another log.

// revision counts the requests and the edits. An answer to an earlier one is dropped.
let revision = 0;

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

function askAbout(query) {
  if (!log.isLost) {
    return ask(logBlob(), query);
  }
  const cause = log.wasTooLarge ? "was too large to keep" : "was not kept";
  const detail = `${log.file.name ?? "What you pasted"} ${cause} over a reload, so choose it again.`;
  return {query, problem: {detail, needsFile: true}};
}

// show answers the log as it is now, or the group that the tab's history has open.
async function show(notice = "") {
  const request = ++revision;
  $("welcome").hidden = !isEmptyLog();
  $("answer").hidden = isEmptyLog();
  if (isEmptyLog()) {
    setStatus("");
    $("welcome").textContent = notice || "Paste a log, drop a file, or try an example.";
    saveWork();
    return;
  }
  const given = readOptions();
  const hadFocus = $("answer").contains(document.activeElement);
  const group = history.state?.given === String(given) ? history.state.group : null;
  const query = group ? narrowed(given, history.state) : new URLSearchParams(given);
  if (query.has("by") && !group) {
    query.delete("explain");
  }
  setStatus("Working…", true);
  saveWork();
  const [answer] = await Promise.all([askAbout(query), saveFile()]);
  if (request !== revision) {
    return;
  }
  setStatus("");
  $("notice").textContent = notice;
  showAnswer(answer, given, group, {askAgain: solve, open: openGroup});
  // The control that had the focus may be gone.
  if (hadFocus && !document.activeElement.closest("#input, #settings")) {
    $("output").focus({preventScroll: true});
  }
}

// solve answers a log or options that have changed. It closes any open group.
function solve(notice) {
  history.replaceState(null, "");
  return show(notice);
}

// reveal scrolls to the answer, which on a phone is below the log.
function reveal() {
  const {top, bottom} = $("headline").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) {
    $("output").scrollIntoView();
  }
}

function solveAndReveal(notice) {
  return solve(notice).then(reveal);
}

function openGroup(group, groups) {
  history.pushState({group, filters: filtersFor(group, groups), given: String(readOptions())}, "");
  show().then(reveal);
}

async function openFiles(files) {
  const [file] = files;
  if (!file) {
    return;
  }
  const notice = `One file is read at a time, and this is ${label(file.name)}. The longpush command reads many at once.`;
  await takeFile(file);
  await solveAndReveal(files.length > 1 ? notice : "");
}

function wireForm() {
  for (const [name, example] of Object.entries(examples)) {
    $("examples").append(
      button(name, () => {
        takeExample(example);
        solveAndReveal();
      }),
    );
  }
  $("restore").onclick = () => {
    restoreLog();
    solveAndReveal();
  };
  $("clear").onclick = () => {
    leaveLog();
    showLog({});
    solve();
    $("log").focus();
  };
  $("form").onsubmit = (event) => {
    event.preventDefault();
    // Enter on the slider submits the form too, and a new answer would take the focus away.
    if (document.activeElement !== $("step")) {
      solveAndReveal();
    }
  };
  $("question").oninput = () => {
    asksForHold = $("hold").checked;
    solve();
  };
  $("options").oninput = ({target}) => {
    const isPicker = target.tagName === "SELECT";
    const needsTyping = isPicker ? offerTyping(target) : !isTicked(target);
    if (isPicker) {
      addEmptyField(target.name);
    }
    if (needsTyping) {
      markStale();
    } else {
      solve();
    }
  };
}

function wireLog() {
  // The box also loses the focus and gets it back when the user goes to another window, to copy something.
  let isAwayInOtherWindow = false;
  $("log").onblur = () => {
    isAwayInOtherWindow = document.activeElement === $("log");
  };
  $("log").onfocus = () => {
    const hasSelection = $("log").selectionStart !== $("log").selectionEnd;
    if (isUntouchedExample() && !isAwayInOtherWindow && !hasSelection) {
      $("log").select(); // The first paste then replaces it.
    }
  };
  $("log").onpaste = (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if (pasted.length < slowPaste) {
      return; // The browser inserts it, and can undo it.
    }
    event.preventDefault();
    takeLongPaste(pasted);
    solveAndReveal();
  };
  $("log").onbeforeinput = (event) => {
    if (isAllSelected() && !event.inputType.startsWith("history")) {
      leaveLog();
    }
  };
  $("log").oninput = (event) => {
    takeText($("log").value);
    if (event.inputType === "insertFromPaste") {
      solveAndReveal();
    } else if (isEmptyLog()) {
      solve();
    } else {
      markStale();
    }
  };
  $("log").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      solveAndReveal();
    }
  };
}

function wireFiles() {
  $("choose").onclick = () => $("file").click();
  $("choose-again").onclick = () => $("file").click();
  $("file").onchange = () => {
    openFiles([...$("file").files]);
    $("file").value = ""; // The same file can then be chosen again.
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) {
      return;
    }
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    const {files, items} = event.dataTransfer;
    document.body.classList.remove("dropping");
    if (files.length === 0) {
      return;
    }
    event.preventDefault();
    const isFolder = [...items].find((item) => item.kind === "file").webkitGetAsEntry()?.isDirectory;
    if (isFolder) {
      solveAndReveal(`${label(files[0].name)} is a folder, and was not read. Drop one of its files.`);
    } else {
      openFiles([...files]);
    }
  };
}

// The page starts once the files after this one have run too.
queueMicrotask(() => {
  wireForm();
  wireLog();
  wireFiles();
  wireSteps();
  $("description").href = base + "openapi.json";
  $("all-groups").onclick = () => history.back();
  history.scrollRestoration = "manual";
  window.onpopstate = () => show().then(reveal);
  window.onpagehide = saveWork;
  window.onresize = () => charts.forEach((chart) => chart.draw());
  if (!loadWork()) {
    takeExample(examples.Puzzle);
  }
  show();
});
