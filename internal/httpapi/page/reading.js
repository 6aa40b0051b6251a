// This file shows how the log was read, and offers the other ways to read it.
// It gives showReading, showGiven.

function askWith(options) {
  addOptions(pairsOf(options));
  solve();
}

function askWithout({name, values}) {
  setOptions([...readOptions()].filter(([other, value]) => other !== name || !values.includes(value)));
  solve();
}

function showReading({applied, suggest, choices = []}) {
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
  const buttons = choices.map((choice) => button(choiceInWords(choice), () => askWith(choice), {className: "text"}));
  $("choices").replaceChildren(...buttons);
}

// showGiven puts the user's options beside the answer, since their fields may be folded away.
function showGiven(given) {
  const shown = byColumn([...given]).filter(({name}) => name !== "explain");
  const chips = shown.map((option) =>
    button(`${inWords(option)} ✕`, () => askWithout(option), {className: "text", ariaLabel: `Do not ${inWords(option)}`}),
  );
  const lead = chips.length > 0 ? [element("span", {className: "hint"}, "You chose to")] : [];
  $("given").replaceChildren(...lead, ...chips);
}
