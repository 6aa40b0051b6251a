// This file holds the log: the text in the box, or a file that is sent in its place, byte for byte.
// A paste that is too long to show is held as a file without a name.

// A text area is slow with more characters than this.
const maxShown = 1 << 17;
// The browser would insert a paste of more characters than this line by line, which is slow.
const slowPaste = 5000;

// Besides its text and its file, a log may have these:
// - beganAsExample is set for an example, even once it has been edited;
// - isLeft is set while the browser replaces it;
// - isLost is set if a reload could not keep the file.
let log = {text: "", file: null};

// earlier is the user's log that was last replaced, with its options.
let earlier = null;

// asksForHold is the user's own question. An example about holds does not change it.
let asksForHold = false;

function logBlob() {
  return log.file ?? new Blob([log.text]);
}

function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}

function isEmptyLog() {
  return !log.file && log.text.trim() === "";
}

function isExampleText(text) {
  return Object.values(examples).some((example) => example.log === text);
}

function isUntouchedExample() {
  return Boolean(log.beganAsExample) && isExampleText(log.text);
}

// keepLog makes the log the one to go back to, unless that would lose more than it keeps.
function keepLog() {
  if (isEmptyLog() || isUntouchedExample() || log.isLost || log.isLeft) {
    return;
  }
  const wouldDisplaceOwnLog = log.beganAsExample && earlier && !earlier.log.beganAsExample;
  if (wouldDisplaceOwnLog) {
    return;
  }
  offerBack({log, given: [...readOptions()]});
}

function offerBack(work) {
  earlier = work;
  $("restore").hidden = !work;
  if (!work) {
    return;
  }
  const unnamed = work.log.beganAsExample ? "your edited example" : "your log";
  $("restore").textContent = `↩ Back to ${work.log.file?.name ?? unnamed}`;
}

function showLog(next) {
  log = {text: "", file: null, ...next};
  if ($("log").value !== log.text) {
    $("log").value = log.text;
  }
  $("log").placeholder = log.file?.size ? "Not shown: the log is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !log.file || log.isLost;
  if (log.file) {
    $("file-note").textContent = `Sending ${fileName()} (${plural(log.file.size, "byte")}) as it is.`;
  }
}

function fileName() {
  return log.file.name ?? "what you pasted";
}

// leaveLog drops the options with the log, since they may be wrong for the next. The question and the drawing stay.
function leaveLog() {
  keepLog();
  log = {...log, isLeft: true};
  showColumns([]);
  asksForHold = $("hold").checked;
  setOptions([...readOptions()].filter(([name]) => name === "explain" || name === "hold"));
}

// withQuestion returns some options with the user's own question in place of any that they have.
function withQuestion(options) {
  const others = options.filter(([name]) => name !== "hold");
  return asksForHold ? [...others, ["hold", "true"]] : others;
}

function restoreLog() {
  const back = earlier;
  offerBack(null);
  keepLog();
  showLog(back.log);
  setOptions(withQuestion(back.given));
}

function takeExample({log: text, options = {}}) {
  keepLog();
  showLog({text, beganAsExample: true});
  setOptions([...withQuestion([["explain", "true"]]), ...Object.entries(options)]);
}

// decoded returns a blob's text, or null if it is not UTF-8 or can't be read.
async function decoded(blob) {
  try {
    return new TextDecoder("utf-8", {fatal: true}).decode(await blob.arrayBuffer());
  } catch {
    return null;
  }
}

// takeFile keeps the options only where the page has asked for this file again.
async function takeFile(file) {
  const isAskedFor = !$("choose-again").hidden && log.file?.name === file.name;
  const text = file.size <= maxShown ? await decoded(file) : null;
  if (!isAskedFor) {
    leaveLog();
  }
  showLog({text: text ?? "", file});
}

// takeText makes a text the log. It is the same log still, unless all of that was replaced.
function takeText(text) {
  if (text.trim() === "") {
    leaveLog();
  } else if (log.file) {
    keepLog();
  }
  const isSameExample = log.beganAsExample && !log.isLeft;
  showLog({text, beganAsExample: isSameExample || isExampleText(text)});
}

// isAllSelected ignores white space, since a selection by hand often misses the last line break.
function isAllSelected() {
  const {value, selectionStart, selectionEnd} = $("log");
  return (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === "";
}

// takeLongPaste inserts a text at the caret, as the browser would, only faster.
function takeLongPaste(pasted) {
  const box = $("log");
  const before = box.value.slice(0, box.selectionStart) + pasted;
  const text = before + box.value.slice(box.selectionEnd);
  if (isAllSelected()) {
    leaveLog();
  } else {
    keepLog(); // The browser can't undo this paste.
  }
  if (text.length > maxShown) {
    showLog({file: new Blob([text]), beganAsExample: log.beganAsExample && !log.isLeft});
    return;
  }
  takeText(withPlainLineEnds(text));
  const caret = withPlainLineEnds(before).length;
  box.setSelectionRange(caret, caret);
}
