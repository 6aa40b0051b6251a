// This file joins the parts, and keeps an answer from passing for that of another log.
// It gives inquiry, solve, openGroup, openTab.

// revision counts the requests and the edits. An answer to an earlier one is dropped.
let revision = 0;

// inquiry stands for the log and its options as they are now. A group in the browser's history opens only for its own.
let inquiry = Math.random();

// setStatus dims the answer for as long as there is something to say of it.
function setStatus(text, isBusy = false) {
  $("status").textContent = text;
  $("output").ariaBusy = String(isBusy);
  $("headline").inert = $("answer").inert = text !== "";
}

function showWelcome(text) {
  setStatus("");
  placeControls([]);
  $("welcome").textContent = text;
  $("headline").hidden = $("answer").hidden = true;
}

function markStale() {
  revision++;
  inquiry = Math.random();
  if (isEmptyLog()) {
    showWelcome("Paste a log, drop a file, or try an example.");
  } else if ($("answer").hidden) {
    showWelcome("When the log is complete, find the longest.");
  } else {
    setStatus("Out of date: the log or an option has changed. Find the longest again.");
  }
}

function askAbout(query) {
  if (!tab.isLost) {
    return ask(logBlob(), query);
  }
  const detail = `There was no room to keep ${logName()} over a reload, so ${tab.isForFile ? "choose" : "paste"} it again.`;
  return {query, problem: {detail, needsFile: true}};
}

// show answers the log as it is now, or the group that the browser's history has open.
async function show() {
  const request = ++revision;
  $("notice").textContent = "";
  saveWork();
  if (isEmptyLog()) {
    markStale();
    return;
  }
  const given = readOptions();
  const hadFocus = $("output").contains(document.activeElement);
  const opened = history.state?.inquiry === inquiry ? history.state.opened : null;
  const query = opened ? narrowed(given, opened) : new URLSearchParams(given);
  if (query.has("by") && !opened) {
    query.delete("explain");
  }
  $("welcome").textContent = "";
  setStatus("Working…", true);
  const answer = await askAbout(query);
  if (request !== revision) {
    return;
  }
  setStatus("");
  $("headline").hidden = $("answer").hidden = false;
  showAnswer(answer, given, opened);
  // The control that had the focus may be gone.
  if (hadFocus && !document.activeElement.closest("#input, #settings, #advised")) {
    $("output").focus({preventScroll: true});
  }
}

// solve answers a log or options that have changed. It closes any open group.
function solve() {
  inquiry = Math.random();
  history.replaceState(null, "");
  return show();
}

// reveal scrolls to the answer and its advice, which on a phone are below the log.
function reveal() {
  const isAbove = $("headline").getBoundingClientRect().top < 0;
  const isBelow = $("advised").getBoundingClientRect().bottom > innerHeight;
  if (!$("headline").hidden && (isAbove || isBelow)) {
    $("output").scrollIntoView();
  }
}

function solveAndReveal() {
  return solve().then(reveal);
}

function openGroup(group, {groups, applied}) {
  history.pushState({inquiry, opened: {group, filters: filtersFor(group, groups), applied}}, "");
  show().then(reveal);
}

function openTab(next) {
  selectTab(next);
  solve();
}

async function openFiles(files) {
  const [file] = files;
  if (!file) {
    return;
  }
  await takeFile(file);
  solveAndReveal();
  if (files.length > 1) {
    $("notice").textContent = `Only ${logName()} is read. The longpush command reads many files at once.`;
  }
}

function wireTabs() {
  $("tabs").onclick = () => {
    if (isEmptyLog()) {
      $("log").focus();
    }
  };
  $("tabs").onkeydown = ({key}) => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[key];
    if (step) {
      openTab(tabs.at((tabs.indexOf(tab) + step) % tabs.length));
    }
  };
  $("clear").onclick = () => {
    clearTab();
    solve();
  };
}

function wireForm() {
  $("form").onsubmit = (event) => {
    event.preventDefault();
    // Enter on the slider submits the form too, and a new answer would take the focus away.
    if (document.activeElement !== $("step")) {
      solveAndReveal();
    }
  };
  $("form").oninput = ({target}) => {
    if (!target.closest(".control")) {
      return;
    }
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

// wireLog listens around the box, since each tab gets a new one.
function wireLog() {
  $("box").onpaste = (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if ($("log").readOnly) {
      $("notice").textContent = `That paste would replace ${logName()}. Press ${$("clear").textContent} first.`;
    } else if (pasted.length >= slowPaste) {
      event.preventDefault();
      takeLongPaste(pasted);
      solveAndReveal();
    }
  };
  $("box").onbeforeinput = ({inputType}) => {
    if (!inputType.startsWith("history") && !$("log").readOnly) {
      beginEdit();
    }
  };
  $("box").oninput = ({inputType}) => {
    takeText($("log").value);
    if (inputType === "insertFromPaste") {
      solveAndReveal();
    } else {
      markStale();
    }
  };
  $("box").onkeydown = (event) => {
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
      $("notice").textContent = `${label(files[0].name)} is a folder, and was not read. Drop one of its files.`;
    } else {
      openFiles([...files]);
    }
  };
}

// The page starts once the files after this one have run too.
queueMicrotask(() => {
  wireTabs();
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
  loadWork();
  showTab();
  show();
  if (isEmptyLog()) {
    $("log").focus();
  }
});
