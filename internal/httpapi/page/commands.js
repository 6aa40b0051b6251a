// This file writes a request as a line for a shell.
// It gives curlLine, commandLine.

function shellWord(word) {
  return /^\w[\w=./:-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const longestInCommand = 2000;

function curlLine(query, {text, file}) {
  const start = `curl ${shellWord(solveUrl(query))} \\\n  `;
  if (file) {
    return `${start}-H 'Content-Type: application/octet-stream' --data-binary ${shellWord("@" + file.name)}`;
  }
  // Nobody wants a long log in a command, and a terminal acts on control characters.
  if (text.length > longestInCommand || /[^\P{Cc}\n]/u.test(text)) {
    return `${start}--data-binary @log.txt`;
  }
  return `${start}--data-raw ${shellWord(text)}`;
}

// commandLine leaves out explain, whose limit a large log is past.
function commandLine(query, {file}) {
  const switches = {strict: "--strict", hold: "--hold", auto: "--auto=false"};
  const asFlag = ([name, value]) => switches[name] ?? `--${name} ${shellWord(value)}`;
  const flags = [...query].filter(([name]) => name !== "explain").map(asFlag);
  const path = file ? shellWord(file.name.replace(/^-/, "./-")) : "log.txt";
  return ["longpush", ...flags, path].join(" ");
}
