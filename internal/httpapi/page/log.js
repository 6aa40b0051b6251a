// The log: the text in the box, or a file that is sent in its place, byte for
// byte. A long paste is held as a file without a name.

const maxShown = 1 << 17; // a text area is slow with more
const slowPaste = 5000; // characters, which the browser would insert line by line

// log.isExample is set while the box holds an example as it came, and log.isPasted while it holds one whole paste.
// log.isLeft is set while the browser replaces it, and log.isLost if a reload could not keep the file.
let log = {text: "", file: null};

// earlier is the user's log that was last replaced, with its options.
let earlier = null;

const logBlob = () => log.file ?? new Blob([log.text]);

const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

const isOwnLog = () => !log.isExample && Boolean(log.file || log.text.trim());

function keepLog() {
  if (isOwnLog() && !log.isLost && !log.isLeft) offerBack({log, given: [...readOptions()]});
}

function offerBack(work) {
  earlier = work;
  $("restore").hidden = !work;
  $("restore").textContent = `↩ Back to ${work?.log.file?.name ?? "your log"}`;
}

function showLog(next) {
  log = {text: "", file: null, ...next};
  if ($("log").value !== log.text) $("log").value = log.text;
  $("log").placeholder = log.file?.size ? "Not shown: the log is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !log.file || log.isLost;
  $("file-note").textContent = log.file ? `Sending ${log.file.name ?? "what you pasted"} (${plural(log.file.size, "byte")}) as it is.` : "";
}

// leaveLog drops the options with the log, since they may be wrong for the next. A question that was chosen ahead of a log stays.
function leaveLog() {
  const isChosenAhead = !isOwnLog() && !log.options?.hold;
  keepLog();
  log = {...log, isLeft: true};
  showColumns([]);
  setOptions([...readOptions()].filter(([name]) => name === "explain" || name === "hold" && isChosenAhead));
}

function restoreLog() {
  const back = earlier;
  offerBack(null);
  keepLog();
  showLog(back.log);
  setOptions(back.given);
}

function takeExample({log: text, options}) {
  keepLog();
  showLog({text, options, isExample: true});
  setOptions(Object.entries({...options, explain: "true"}));
}

// decoded returns a blob's text, or null if it is not UTF-8 or can't be read.
const decoded = (blob) => blob.arrayBuffer().then((buffer) => new TextDecoder("utf-8", {fatal: true}).decode(buffer)).catch(() => null);

// takeFile keeps the options only where the page has asked for this file again.
async function takeFile(file) {
  const isAskedFor = !$("choose-again").hidden && log.file?.name === file.name;
  const text = file.size <= maxShown && await decoded(file) || "";
  if (!isAskedFor) leaveLog();
  showLog({text, file});
}

function takeEdit(isPaste) {
  const text = $("log").value;
  if (text.trim() === "" && isOwnLog()) leaveLog();
  else if (log.file) keepLog();
  showLog({text, isPasted: isPaste && log.isLeft});
}

// A selection by hand often misses the last line break.
function isAllSelected() {
  const {value, selectionStart, selectionEnd} = $("log");
  return (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === "";
}

// takePaste reports false for a short paste, which the browser can insert and undo.
function takePaste(pasted) {
  const box = $("log");
  const givesWay = log.isExample || log.isPasted && box.value.slice(box.selectionEnd).trim() === "";
  if (givesWay && box.selectionStart === box.selectionEnd || isAllSelected()) box.select();
  if (pasted.length < slowPaste) return false;
  const text = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
  if (isAllSelected()) leaveLog();
  else keepLog();
  showLog(text.length > maxShown ? {file: new Blob([text])} : {text: withPlainLineEnds(text), isPasted: log.isLeft});
  return true;
}
