// The log: the text in the box, or a file that is sent in its place, byte for
// byte. A long paste is held as a file without a name.

const maxShown = 1 << 17; // a text area is slow with more
const slowPaste = 5000; // characters, which the browser would insert line by line

// log.example is set while the box holds an example, which gives way to anything.
let log = {text: "", file: null, example: null};

// earlier is the user's log that was last replaced, with its options.
let earlier = null;

const logBlob = () => log.file ?? new Blob([log.text]);

function keepLog() {
  if (log.example || !log.file && log.text.trim() === "") return;
  earlier = {log, options: readOptions()};
  $("restore").hidden = false;
  $("restore").textContent = `↩ Back to ${log.file?.name ?? "your log"}`;
}

function showLog(next) {
  log = {text: "", file: null, example: null, ...next};
  if ($("log").value !== log.text) $("log").value = log.text;
  $("log").placeholder = log.file ? "Not shown: the log is long,\nzipped or not UTF-8." : "";
  $("file-note").hidden = !log.file;
  $("file-note").textContent = log.file ? `Sending ${log.file.name ?? "what you pasted"} (${counted(log.file.size)} bytes) as it is.` : "";
}

function replaceLog(next) {
  keepLog();
  // An example's options would be wrong for the next log, so they go with it.
  for (const [name, value] of Object.entries(log.exampleOptions ?? {})) removeOption(name, value);
  showLog(next);
}

function restoreLog() {
  const back = earlier;
  $("restore").hidden = true;
  keepLog();
  showLog(back.log);
  setOptions(back.options);
}

function takeExample(example) {
  replaceLog({text: example.log, example, exampleOptions: example.options});
  setOptions(new URLSearchParams({...example.options, explain: "true"}));
}

// decoded returns a blob's text, or null if it is not UTF-8 or can't be read.
async function decoded(blob) {
  try {
    return new TextDecoder("utf-8", {fatal: true}).decode(await blob.arrayBuffer());
  } catch {
    return null;
  }
}

async function takeFile(file) {
  replaceLog({text: file.size <= maxShown && await decoded(file) || "", file});
}

function takeEdit() {
  if (log.file) keepLog();
  showLog({text: $("log").value, exampleOptions: log.exampleOptions});
}

// takePaste reports false for a short paste into the user's own text, which the browser can insert and undo.
function takePaste(pasted) {
  const {value, selectionStart, selectionEnd} = $("log");
  const replacesAll = log.example || selectionEnd - selectionStart === value.length;
  if (!replacesAll && pasted.length < slowPaste) return false;
  const text = replacesAll ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
  replaceLog(text.length > maxShown ? {file: new Blob([text])} : {text: text.replace(/\r\n?/g, "\n")});
  return true;
}
