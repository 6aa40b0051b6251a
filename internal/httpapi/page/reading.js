// This file shows how the log was read, and offers the other ways to read it.

function showReading({applied, suggest, choices = []}, askAgain) {
  function askWith(options) {
    addOptions(options);
    askAgain();
  }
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
  const buttons = choices.map((options) => button(choiceInWords(options), () => askWith(options), {className: "text"}));
  $("choices").replaceChildren(...buttons);
}

function removingButton(text, [name, value], askAgain, properties) {
  function remove() {
    removeOption(name, value);
    askAgain();
  }
  return button(text, remove, {className: "text", ...properties});
}

// showCulprits offers to remove each option without which a refused log has an answer.
function showCulprits(culprits, askAgain) {
  const buttons = culprits.map(([name, value]) => {
    const text = name === "hold" ? "Measure the gap before a press instead" : `Do not ${inWords(name, value)}`;
    return removingButton(text, [name, value], askAgain);
  });
  $("culprits").replaceChildren(...buttons);
}

// showGiven puts the user's options beside the answer, since their fields may be folded away.
function showGiven(given, askAgain) {
  const shown = [...given].filter(([name]) => name !== "explain" && name !== "hold");
  const chips = shown.map(([name, value]) => {
    const words = inWords(name, value);
    return removingButton(`${words} ✕`, [name, value], askAgain, {ariaLabel: `Do not ${words}`});
  });
  const lead = chips.length > 0 ? [element("span", {className: "hint"}, "You chose to")] : [];
  $("given").replaceChildren(...lead, ...chips);
}
