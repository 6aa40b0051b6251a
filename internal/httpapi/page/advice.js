// This file shows what to do next. It goes by the option that each piece of advice is about:
// either a button gives that option, or the option's own control comes to stand beside the answer.
// It gives placeControls, showAdvice.

// homes holds, for each control that stands there, a marker of its place among the options.
const homes = new Map();

// controlFor returns null for describe, since the page always shows the columns.
function controlFor(option) {
  return document.querySelector(`[name="${option}"]`)?.closest(".control") ?? null;
}

// withAdvice returns a refusal or a warning, with the advice that no button follows and the control for each.
function withAdvice({fact, advice = []}, offered) {
  const left = advice.filter(({option}) => !option || (controlFor(option) && !offered.includes(option)));
  const controls = left.map(({option}) => option && controlFor(option));
  const titles = controls.map((control) => control?.querySelector("b").textContent);
  const texts = left.map(({text}, i) => (titles[i] ? `${text} (see “${titles[i]}”)` : text));
  return {text: capitalized([fact, ...texts].join("; ")) + ".", controls: controls.filter(Boolean)};
}

// placeControls leaves the control that has the focus beside the answer, since the user may still be choosing.
function placeControls(wanted) {
  const focused = document.activeElement;
  for (const [control, home] of homes) {
    if (!wanted.includes(control) && !control.contains(focused)) {
      home.replaceWith(control);
      homes.delete(control);
    }
  }
  for (const control of wanted) {
    if (!homes.has(control)) {
      homes.set(control, new Comment());
      control.replaceWith(homes.get(control));
      $("advised").append(control);
    }
  }
  if ($("advised").contains(focused)) {
    focused.focus();
  }
}

function showAdvice({result, problem}) {
  const {suggest, choices = []} = result ?? problem;
  // A suggested column may be the wrong one, so its control is shown too.
  const buttons = problem?.code === "missing_column" ? choices : [suggest ?? {}, ...choices];
  const offered = buttons.flatMap(Object.keys);
  const warnings = (result?.warning_parts ?? []).map((warning) => withAdvice(warning, offered));
  // A problem without a fact is the page's own, and in plain words already.
  const refusal = problem?.fact ? withAdvice(problem, offered) : {text: problem?.detail ?? "", controls: []};
  $("problem-detail").textContent = refusal.text;
  $("warnings").replaceChildren(...warnings.map(({text}) => element("li", {}, text)));
  placeControls([refusal, ...warnings].flatMap(({controls}) => controls));
}
