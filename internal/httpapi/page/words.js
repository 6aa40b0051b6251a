// This file puts options into plain words. The names of options are kept for the curl line.
// It gives allOf, inWords, inPhrase, choiceInWords, measures, measureOf.

const allOf = new Intl.ListFormat("en");
const anyOf = new Intl.ListFormat("en", {type: "disjunction"});

function quoted(value) {
  return value === "" ? "a blank" : `“${label(value)}”`;
}

// inWords says what an option does, with all the values that it has for one column.
function inWords({name, values}) {
  const value = label(values[0]);
  const {column, cell} = splitPair(values[0]);
  const cells = values.map((one) => quoted(splitPair(one).cell ?? ""));
  const picked = `${anyOf.format(cells)} in the column ${label(column)}`;
  return {
    start: `count from ${value.toLowerCase() === "first" ? "the first press" : value}`,
    button: `take the buttons from the column ${value}`,
    time: `take the times from the column ${value}`,
    duration: `take each push's length from the column ${value}`,
    hold: "measure the time held",
    repeats: value === "true" ? "take a key that is pressed again as held" : "count every press as a new one",
    release: cell === undefined ? `read the column ${value} as releases` : `read ${picked} as a button coming up`,
    where: `count only presses with ${picked}`,
    except: `leave out rows with ${picked}`,
    by: `keep each ${value} apart`,
    restart: `start anew at each ${value}`,
    max: `take a push over ${value} for a break`,
    top: `list the ${value} longest`,
    events: `read the member ${value}`,
    encoding: `read the text as ${value}`,
    strict: "keep to the puzzle",
    auto: "read the log as it stands",
  }[name];
}

// inPhrase takes options as the API writes them.
function inPhrase(options) {
  return allOf.format(byColumn(pairsOf(options)).map(inWords));
}

// choiceInWords says what a choice does. One that applies nothing new, or lets every value pass, is the answer "neither".
function choiceInWords(choice) {
  if (choice.auto) {
    return "Neither: read the log as it stands";
  }
  const letsAllPass = Object.keys(choice).length === 1 && choice.where?.length > 1;
  return letsAllPass ? "Neither: count every row as a press" : capitalized(inPhrase(choice));
}

// measures holds the words for each answer to "What is a push?".
const measures = {
  gap: {name: "gap before a press", verb: "took", sum: "This press, less the one before it or the start."},
  hold: {name: "time held, from press to release", verb: "was held", sum: "The release, less the press."},
  duration: {name: "duration in a row", verb: "took", sum: "As the log has it."},
};

function measureOf(query) {
  return measures[["duration", "hold"].find((name) => query.has(name)) ?? "gap"];
}
