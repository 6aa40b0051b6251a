// This file holds the current tab's log: the text in the box, or a text or a file that the box does not show.
// It gives slowPaste, logBlob, withPlainLineEnds, isEmptyLog, showLog, logName, takeText, clearLog, decoded, takeFile,
// beginEdit, takeLongPaste.

// A text area is slow with more characters than this.
const maxShown = 1 << 17;
// The browser would insert a paste of more characters than this line by line, which is slow.
const slowPaste = 5000;

function logBlob() {
  return tab.file ?? new Blob([tab.text]);
}

function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}

function isEmptyLog() {
  return !tab.file && !tab.isLost && tab.text.trim() === "";
}

// showLog locks the box over a log that it does not show, since any edit would replace that.
function showLog() {
  const box = $("log");
  box.readOnly = tab.text.length > maxShown || (tab.file?.size > 0 && tab.text === "");
  const shown = box.readOnly ? "" : tab.text;
  if (box.value !== shown) {
    box.value = shown;
  }
  box.placeholder = box.readOnly ? "Not shown: the log is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !tab.file && !box.readOnly;
  if (!$("file-note").hidden) {
    $("file-note").textContent = `Sending ${logName()} (${plural(logBlob().size, "byte")}) as it is.`;
  }
  showTabs();
}

function logName() {
  return tab.isForFile ? label(tab.name) : "what you pasted";
}

// dropOptions is for a log that is replaced, since they may be wrong for the next. The question and the drawing stay.
function dropOptions() {
  showColumns([]);
  setOptions([...readOptions()].filter(([name]) => name === "explain" || name === "hold"));
}

// takeText makes a text the log.
function takeText(text) {
  Object.assign(tab, {text, file: null, bytes: null, isLost: false});
  showLog();
}

// clearLog deletes the text as a key would, so that the browser can undo it.
function clearLog() {
  $("log").focus();
  $("log").select();
  document.execCommand("delete");
  dropOptions();
  takeText("");
}

// decoded returns the text of some bytes, or "" if there are none or they are not UTF-8.
function decoded(bytes) {
  try {
    return new TextDecoder("utf-8", {fatal: true}).decode(bytes);
  } catch {
    return "";
  }
}

// takeFile keeps the options only where the page has asked for this file again.
async function takeFile(file) {
  const isAskedFor = !$("choose-again").hidden && tab.name === file.name;
  const bytes = file.size <= maxBody ? await bytesOf(file) : null;
  selectFileTab();
  if (!isAskedFor) {
    dropOptions();
  }
  const text = file.size <= maxShown ? decoded(bytes) : "";
  const characters = bytes && Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  Object.assign(tab, {name: file.name, text, file, bytes: characters, isLost: false});
  showLog();
}

// isAllSelected ignores white space, since a selection by hand often misses the last line break.
function isAllSelected() {
  const {value, selectionStart, selectionEnd} = $("log");
  return (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === "";
}

// beginEdit drops the options if all of a log is to be replaced. Those set before there was one are meant for it.
function beginEdit() {
  if (isAllSelected() && !isEmptyLog() && !tab.isLost) {
    dropOptions();
  }
}

// takeLongPaste inserts a text at the caret, as the browser would, only faster.
function takeLongPaste(pasted) {
  const box = $("log");
  const before = withPlainLineEnds(box.value.slice(0, box.selectionStart) + pasted);
  beginEdit();
  takeText(before + box.value.slice(box.selectionEnd));
  box.setSelectionRange(before.length, before.length);
}
