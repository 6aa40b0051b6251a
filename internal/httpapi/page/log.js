// The log: the text in the box, or a file that is sent in its place, byte for
// byte. A long paste is held as a file without a name.

const maxShown = 1 << 17; // a text area is slow with more
const slowPaste = 5000; // characters, which the browser would insert line by line

// log.isExample is set while the box holds an example as it came, and log.isLost if a reload could not keep the file.
let log = {text: "", file: null, isExample: false};

// earlier is the user's log that was last replaced, with its options.
let earlier = null;

const logBlob = () => log.file ?? new Blob([log.text]);

function keepLog() {
  if (log.isExample || log.isLost || !log.file && log.text.trim() === "") return;
  earlier = {log, options: readOptions()};
  $("restore").hidden = false;
  $("restore").textContent = `↩ Back to ${log.file?.name ?? "your log"}`;
}

function showLog(next) {
  log = {text: "", file: null, isExample: false, ...next};
  if ($("log").value !== log.text) $("log").value = log.text;
  $("log").placeholder = log.file?.size ? "Not shown: the log is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !log.file || log.isLost;
  $("file-note").textContent = log.file ? `Sending ${log.file.name ?? "what you pasted"} (${plural(log.file.size, "byte")}) as it is.` : "";
}

// leaveLog drops the options with the log, since they may be wrong for the next. The user's question stays.
function leaveLog() {
  const isExamplesOwn = log.isExample && log.options?.hold;
  keepLog();
  showColumns([]);
  setOptions([...readOptions()].filter(([name]) => name === "explain" || name === "hold" && !isExamplesOwn));
}

function restoreLog() {
  const back = earlier;
  $("restore").hidden = true;
  keepLog();
  showLog(back.log);
  setOptions(back.options);
}

function takeExample({log: text, options}) {
  keepLog();
  showLog({text, options, isExample: true});
  setOptions(Object.entries({...options, explain: "true"}));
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
  const text = file.size <= maxShown && await decoded(file) || "";
  if (!isAskedFor) leaveLog();
  showLog({text, file});
}

function takeEdit() {
  if (log.file) keepLog();
  showLog({text: $("log").value});
}

function isAllSelected() {
  const {value, selectionStart, selectionEnd} = $("log");
  return selectionEnd - selectionStart === value.length;
}

// takePaste reports false for a short paste, which the browser can insert and undo.
function takePaste(pasted) {
  const box = $("log");
  if (log.isExample && box.selectionStart === box.selectionEnd) box.select(); // an example gives way
  if (pasted.length < slowPaste) return false;
  const text = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
  if (isAllSelected()) leaveLog();
  else keepLog();
  showLog(text.length > maxShown ? {file: new Blob([text])} : {text: withPlainLineEnds(text)});
  return true;
}
