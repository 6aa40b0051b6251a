// Says in plain words how the log was read, and how else it could be.

function inWords(name, value) {
  const [, column, cell] = value.match(/^(.*?)=(.*)$/s) ?? [];
  const rows = column && `rows where ${label(column)} is ${label(cell) || "empty"}`;
  return {
    start: "count from the first press",
    button: `take the buttons from the column ${label(value)}`,
    time: `take the times from the column ${label(value)}`,
    release: rows ? `take ${rows} for releases` : `take the releases from the column ${label(value)}`,
    where: `count only ${rows}`,
    except: `leave out ${rows}`,
    by: `keep each ${label(value)} apart`,
    restart: `start anew at each ${label(value)}`,
    events: `read the member ${label(value)}`,
    encoding: `read the text as ${label(value)}`,
    auto: "read the log as it stands",
  }[name];
}

const inPhrase = (options) => new Intl.ListFormat("en").format(
  Object.entries(options).flatMap(([name, values]) => [values].flat().map((value) => inWords(name, value))));

function showReading({applied, suggest, choices = []}, askAgain) {
  const askWith = (options) => {
    addOptions(options);
    askAgain();
  };
  $("reading").hidden = !applied;
  $("applied").textContent = applied ? `longpush chose to ${inPhrase(applied)}.` : "";
  $("undo").onclick = () => askWith({auto: "false"});
  $("change").onclick = () => {
    askWith({...applied, auto: "false"});
    $("options").open = true;
    $("options").scrollIntoView({block: "nearest"});
  };
  $("suggestion").hidden = !suggest;
  $("suggestion").textContent = suggest ? capitalized(inPhrase(suggest)) : "";
  $("suggestion").onclick = () => askWith(suggest);
  $("choices").replaceChildren(...choices.map((options) => button(capitalized(inPhrase(options)), () => askWith(options), {className: "text"})));
}

const spelled = (name, value) => `${name}=${label(value)}`;

// showGiven puts the user's options beside the answer, since their fields may be folded away.
function showGiven(given, askAgain) {
  const chips = [...given].filter(([name]) => name !== "explain" && name !== "hold").map(([name, value]) => button(`${spelled(name, value)} ✕`, () => {
    removeOption(name, value);
    askAgain();
  }, {className: "text", ariaLabel: `Remove ${spelled(name, value)}`}));
  $("given").replaceChildren(...chips.length ? [element("span", {className: "hint"}, "With")] : [], ...chips);
}
