// Shows where in the log a problem is.

const jsonToken = /"(?:[^"\\\n]|\\.)*"|[[\]{},]/g;

function lineRange(text, number) {
  let from = 0;
  for (let line = 1; line < number; line++) from = text.indexOf("\n", from) + 1 || text.length;
  const end = text.indexOf("\n", from);
  return [from, end < 0 ? text.length : end];
}

// valueEnd returns the end of the JSON value at from, as far as it can be told.
function valueEnd(text, from) {
  let depth = 0;
  for (const {0: token, index} of text.slice(from).matchAll(jsonToken)) {
    if (depth === 0 && ",]}".includes(token)) return from + Math.max(index, 1);
    if ("[{".includes(token)) depth++;
    if ("]}".includes(token) && --depth === 0) return from + index + 1;
  }
  return Math.min(text.length, from + 40);
}

// eventRange finds the faulty event in a line of JSON that has many. Only the
// API knows which rows count, so it is asked again with each value on a line of its own.
async function eventRange(text, [from, to], {line, code}, query) {
  const starts = [from];
  for (const {0: token, index} of text.slice(from, to).matchAll(jsonToken)) {
    const isBetweenRows = token === "," || token === "}" || token === "[" && /^\s*[[{]/.test(text.slice(from + index + 1, from + index + 9));
    if (isBetweenRows) starts.push(from + index + 1);
  }
  const spread = text.slice(0, from) + starts.map((start, i) => text.slice(start, starts[i + 1] ?? to)).join("\n") + text.slice(to);
  const {problem} = await post(query, spread);
  const start = problem?.code === code && starts[problem.line - line];
  if (!Number.isInteger(start)) return [from, to];
  const value = start + Math.max(text.slice(start, start + 80).search(/\S/), 0);
  return [value, valueEnd(text, value)];
}

async function showLine(problem, query) {
  const asked = log, text = (log.text || await decoded(logBlob()))?.replace(/\r\n?/g, "\n");
  $("excerpt").hidden = false;
  if (!text) {
    $("excerpt").textContent = `The file is zipped or not UTF-8, so open it at line ${problem.line} in an editor.`;
    return;
  }
  let range = lineRange(text, problem.line);
  const hasManyEvents = /^\s*(input:\s*)?(events\s*=\s*)?[[{]\s*["[{]/i.test(text.slice(0, 200)) && /[[{].*[[{]/.test(text.slice(range[0], Math.min(range[1], range[0] + 5000)));
  if (hasManyEvents) range = await eventRange(text, range, problem, query);
  if (log === asked) select(text, ...range);
}

function select(text, from, to) {
  const around = 40, longest = 300, lineStart = text.lastIndexOf("\n", from - 1) + 1;
  const before = text.slice(Math.max(lineStart, from - around), from), after = text.slice(to, to + around).split("\n")[0];
  $("excerpt").replaceChildren(before, element("mark", {}, text.slice(from, Math.min(to, from + longest))), after);
  if (!log.text) return;
  const box = $("log"), style = getComputedStyle(box), ruler = element("canvas").getContext("2d");
  ruler.font = style.font;
  box.focus();
  box.setSelectionRange(from, to);
  box.scrollTop = (text.slice(0, from).split("\n").length - 0.5) * parseFloat(style.lineHeight) - box.clientHeight / 2;
  box.scrollLeft = ruler.measureText(text.slice(lineStart, from)).width - box.clientWidth / 3;
}
