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

// isPlain reports whether a token is a number, a string or a word.
const isPlain = (token) => token && !/^[[\]{},:]/.test(token[0]);

// missingBracket returns where JSON with unequal brackets seems to lack one, as {at, bracket}, or null.
function missingBracket(text, from) {
  const tokens = [...text.slice(from).matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{},:]|[^\s[\]{},:"]+/g)];
  const count = (brackets) => tokens.filter(([token]) => brackets.includes(token)).length;
  const surplus = count(["[", "{"]) - count(["]", "}"]);
  if (surplus === 0) return null;

  const closing = {"[": "]", "{": "}"};
  const endOf = (token) => from + token.index + token[0].length;
  const open = [];
  for (const [i, {0: token, index}] of tokens.entries()) {
    const before = tokens[i - 1]?.[0] === "," ? tokens[i - 2] : tokens[i - 1];
    const opens = token === "[" || token === "{";
    const isRowAfterValue = opens && isPlain(before);
    const isValueAfterRow = isPlain(tokens[i]) && open.at(-1) === "[" && /^[\]}]/.test(before[0]);
    const closesOther = (token === "]" || token === "}") && token !== closing[open.at(-1)];
    if (surplus > 0 && open.length > 0 && (isRowAfterValue || closesOther)) return {at: endOf(before), bracket: closing[open.at(-1)]};
    if (surplus < 0 && isValueAfterRow) return {at: from + index, bracket: before[0] === "]" ? "[" : "{"};
    if (surplus < 0 && closesOther) return /^\[\s*[[{]|^\{/.test(text.slice(from)) ? null : {at: from, bracket: "["};
    if (opens) open.push(token);
    else if (token === "]" || token === "}") open.pop();
  }
  return {at: endOf(tokens.at(-1)), bracket: closing[open.at(-1)]};
}

const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

// brokenAt returns the index at which a problem says that JSON is broken, or -1.
function brokenAt(original, {detail}) {
  const bytes = detail.match(/^the JSON is broken after (\d+) bytes/)?.[1];
  if (!bytes) return -1;
  return withPlainLineEnds(new TextDecoder().decode(new TextEncoder().encode(original).slice(0, Number(bytes)))).length;
}

// placeOfProblem returns a range of the text, which is empty where something is missing.
async function placeOfProblem(original, problem, query) {
  const text = withPlainLineEnds(original);
  const line = lineRange(text, problem.line);
  const beforeJSON = text.slice(0, 4200).match(/^\s*(input:\s*)?(?=[[{]\s*(["[{]|\d+\s*,))|events\s*=\s*(?=\[)/i);
  if (!beforeJSON) return {range: line};

  const mayBeBracket = problem.code === "syntax" || problem.code === "invalid_event";
  const missing = mayBeBracket && missingBracket(text, beforeJSON.index + beforeJSON[0].length);
  if (missing) return {range: [missing.at, missing.at], note: `A ${missing.bracket} seems to be missing here.`};
  const broken = brokenAt(original, problem);
  if (broken >= 0) return {range: [broken, broken], note: "The JSON breaks here."};
  const hasManyEvents = /[[{].*[[{]/.test(text.slice(line[0], Math.min(line[1], line[0] + 5000)));
  return {range: hasManyEvents ? await eventRange(text, line, problem, query) : line};
}

async function showPlace(problem, query) {
  const asked = log;
  const original = log.text || await decoded(logBlob());
  $("excerpt").hidden = false;
  if (!original) {
    $("excerpt").textContent = `The file is zipped or not UTF-8, so open it at line ${problem.line} in an editor.`;
    return;
  }
  const {range, note} = await placeOfProblem(original, problem, query);
  if (log !== asked) return;
  $("excerpt-note").textContent = note ?? "";
  select(withPlainLineEnds(original), ...range);
}

function select(text, from, to) {
  const around = 40;
  const longest = 300;
  const lineStart = text.slice(0, from).lastIndexOf("\n") + 1;
  const before = text.slice(Math.max(lineStart, from - around), from);
  const after = text.slice(to, to + around).split("\n")[0];
  $("excerpt").replaceChildren(before, element("mark", {}, text.slice(from, Math.min(to, from + longest)) || "▾"), after);
  if (!log.text) return;
  const box = $("log");
  const style = getComputedStyle(box);
  const ruler = element("canvas").getContext("2d");
  ruler.font = style.font;
  box.focus();
  box.setSelectionRange(from, to);
  box.scrollTop = (text.slice(0, from).split("\n").length - 0.5) * parseFloat(style.lineHeight) - box.clientHeight / 2;
  box.scrollLeft = ruler.measureText(text.slice(lineStart, from)).width - box.clientWidth / 3;
}
