// This file puts options and the API's sentences into plain words. The names of options are kept for the curl line.

const allOf = new Intl.ListFormat("en");
const anyOf = new Intl.ListFormat("en", {type: "disjunction"});

function quoted(value) {
  return value === "" ? "a blank" : `“${label(value)}”`;
}

// splitPair splits an option's column=value. Without an equals sign, the cell is undefined.
function splitPair(value) {
  const [, column = value, cell] = value.match(/^(.*?)=(.*)$/s) ?? [];
  return {column, cell};
}

// inWords says what an option does. cells holds all the values that it picks in one column.
function inWords(name, value, cells = [splitPair(value).cell]) {
  const {column, cell} = splitPair(value);
  const picked = cell === undefined ? "" : `${anyOf.format(cells.map(quoted))} in the column ${label(column)}`;
  switch (name) {
    case "start":
      return value.toLowerCase() === "first" ? "count from the first press" : `count from ${label(value)}`;
    case "button":
      return `take the buttons from the column ${label(value)}`;
    case "time":
      return `take the times from the column ${label(value)}`;
    case "release":
      return picked
        ? `read ${picked} as a button coming up`
        : `read the column ${label(value)} as when buttons came up`;
    case "where":
      return `count only presses with ${picked}`;
    case "except":
      return `leave out rows with ${picked}`;
    case "by":
      return `keep each ${label(value)} apart`;
    case "restart":
      return `start anew at each ${label(value)}`;
    case "max":
      return `take a push over ${label(value)} for a break`;
    case "top":
      return `list the ${label(value)} longest`;
    case "events":
      return `read the member ${label(value)}`;
    case "encoding":
      return `read the text as ${label(value)}`;
    case "strict":
      return "keep to the puzzle";
    default:
      return "read the log as it stands";
  }
}

// inPhrase takes options as the API writes them, and says the values of one column in one breath.
function inPhrase(options) {
  const phrases = Object.entries(options).flatMap(([name, values]) => {
    const byColumn = Map.groupBy([values].flat(), (value) => splitPair(value).column);
    return [...byColumn.values()].map((ofColumn) => {
      const cells = ofColumn.map((value) => splitPair(value).cell);
      return inWords(name, ofColumn[0], cells);
    });
  });
  return allOf.format(phrases);
}

// choiceInWords says what a choice does. One that lets every row pass is the answer "neither".
function choiceInWords(options) {
  const names = Object.keys(options).join();
  const isNeither = names === "where" || names === "auto";
  return isNeither ? "Neither: count every row as a press" : capitalized(inPhrase(options));
}

// A user's text stands in the API's sentences in quotes, and must stay as it is.
const quotedText = /"(?:[^"\\]|\\.)*"/g;

// Some of the API's advice has a control on the page that does the same.
const adviceOnPage = [
  [/give auto=false/, "tick “Read the log as it stands”"],
  [/name (it|that|the one to count) with the button option/, "choose $1 as the button"],
  [/use the button option/, "choose another as the button"],
  [/name it with the time option/, "choose it as the time"],
  [/describe shows what each column holds/, "the table of columns shows what each holds"],
  [/leave (it|such rows) out with except/, "choose $1 under “Leave out”"],
  [/leave out strict/, "untick “Keep to the puzzle”"],
];

// Any other advice that names an option is left to the buttons below it.
const speaksOfOptions = /\w=|\b(option|except)\b|\b(give|with) (release|where|by|time|button)\b/;

// plainly splits a text at a separator, and returns the parts to show. The first is the fact, and the others are advice.
function plainly(text, separator) {
  const quotes = text.match(quotedText) ?? [];
  const numbered = text.replace(quotedText, (quote) => `"${quotes.indexOf(quote)}"`);
  const [fact, ...advice] = numbered.split(separator);
  const translated = advice.map((part) => adviceOnPage.reduce((changed, [from, to]) => changed.replace(from, to), part));
  const parts = [fact, ...translated.filter((part) => !speaksOfOptions.test(part))];
  return parts.map((part) => part.replace(/"(\d+)"/g, (_, index) => quotes[index]));
}

function plainDetail(detail) {
  return capitalized(plainly(detail, "; ").join("; ")) + ".";
}

function plainWarning(warning) {
  return plainly(warning, /(?<=\.) /).join(" ");
}

// skippedInWords says what the skipped rows may have been. The API only counts them, so it goes by the options in force.
function skippedInWords(result, query) {
  const valuesOf = (name) => [query.getAll(name), result.applied?.[name] ?? []].flat();
  const kinds = [];
  if (valuesOf("release").some((value) => value.includes("="))) {
    if (!result.isHold) {
      kinds.push("releases");
    }
    kinds.push("a held key's repeats");
  }
  if (valuesOf("where").length + valuesOf("except").length > 0) {
    kinds.push("rows that are left out");
  }
  kinds.push("rows without a button");
  const count = approximate(result.skipped);
  return `${plural(count, "row is", "rows are")} not counted: ${anyOf.format(kinds)}.`;
}
