// Shows an answer: its headline, what it rests on, and what to do next.

function showProblem({problem, query}) {
  $("problem").hidden = !problem;
  if (!problem) return;
  const places = [problem.line && `line ${counted(problem.line)}`, problem.position >= 0 && `event ${counted(problem.position + 1)}`].filter(Boolean);
  $("problem-title").textContent = places.length ? `No answer: see ${places.join(", ")}` : "No answer";
  $("problem-detail").textContent = problem.code ? `${problem.detail[0].toUpperCase()}${problem.detail.slice(1)}. (${problem.code})` : problem.detail;
  $("excerpt").hidden = true;
  $("choose-again").hidden = !problem.needsFile;
  $("show-line").hidden = !problem.line;
  $("show-line").textContent = `Show line ${counted(problem.line ?? 0)}`;
  $("show-line").onclick = () => showLine(problem, query);
  if (problem.code === "invalid_option" || problem.code === "missing_column" && !problem.suggest) $("options").open = true;
}

// tiedButtons returns the labels of the buttons that have a push as long as the winner's, the winner first.
function tiedButtons(result) {
  const tied = [result, ...result.top, ...result.steps ?? []].filter((push) => same(push.duration, result.duration));
  return [...new Set(tied.map((push) => label(push.button)))];
}

function tieSentence(result) {
  const most = 4, tied = tiedButtons(result);
  if (tied.length === 1) return "";
  const named = new Intl.ListFormat("en").format(tied.length > most ? [...tied.slice(0, most - 1), "others"] : tied);
  return `Buttons ${named} tie, and the ${tied.length === 2 ? "smaller" : "smallest"} wins.`;
}

// An open group has skipped all the rows of the others, which is not worth saying.
function showResult(result, isOneGroup) {
  $("result").hidden = !result;
  if (!result) return;
  const [winner] = result.top, group = result.groups?.length > 1 ? `, in group ${groupLabel(result.group)}` : "";
  $("winner").textContent = label(result.button);
  $("summary").textContent = [
    `Push ${counted(approximate(result.position) + 1)} of ${counted(result.count)} lasted ${durationLabel(result.duration, result.clock)}, on line ${counted(winner.line)}${group}.`,
    tieSentence(result),
    result.breaks && `Breaks, which can't win: ${counted(result.breaks)}.`,
    result.skipped && !isOneGroup && `Rows skipped: ${counted(result.skipped)}.`,
  ].filter(Boolean).join(" ");
  $("warnings").replaceChildren(...(result.warnings ?? []).map((text) => element("li", {}, text)));
}

function showTop(result, query) {
  const listed = result?.top.slice(0, Number(query.get("top") ?? pushesListed)) ?? [], hasGroups = result?.groups?.length > 1;
  // A short log's picture says it all.
  $("top").hidden = !result || !query.has("top") && approximate(result.count) <= pushesListed;
  fillTable($("top-table"), [...hasGroups ? ["group"] : [], "button", "duration", "time", "line"], listed.map((push) => [
    ...hasGroups ? [groupLabel(push.group)] : [],
    label(push.button), durationLabel(push.duration, result.clock), timeLabel(exact(push.time), result.clock), counted(push.line),
  ]));
}

const spelled = (name, value) => `${name}=${label(value)}`;

// showOptions puts the options beside the answer, since their fields may be folded away.
function showOptions(given, suggestion, askAgain) {
  const chips = [...given].filter(([name]) => name !== "explain").map(([name, value]) => button(`${spelled(name, value)} ✕`, () => {
    removeOption(name, value);
    askAgain();
  }, {className: "text", ariaLabel: `Remove ${spelled(name, value)}`}));
  $("given").replaceChildren(...chips.length ? [element("span", {className: "hint"}, "With")] : [], ...chips);

  $("suggestion").hidden = !suggestion;
  $("suggestion").textContent = "Use " + Object.entries(suggestion ?? {}).flatMap(([name, values]) => [values].flat().map((value) => spelled(name, value))).join(" and ");
  $("suggestion").onclick = () => {
    addOptions(suggestion);
    askAgain();
  };
}

// showAnswer takes the options that the user gave, and the group that is open, if one is.
function showAnswer(answer, given, group, askAgain) {
  const {result, problem, query} = answer, isOverview = result?.groups && !group;
  $("opened").hidden = !group;
  $("opened-name").textContent = group ? `Only ${groupLabel(group)}` : "";
  showProblem(answer);
  showResult(result, Boolean(group));
  showOptions(given, (result ?? problem).suggest, askAgain);
  showGroups(isOverview ? result : null, askAgain);
  showSteps(isOverview ? null : result);
  showTop(result, given);
  $("request").hidden = Boolean(problem?.needsFile);
  $("request-title").textContent = problem?.needsCommand ? "This command answers it" : "The same request with curl";
  $("curl").textContent = (problem?.needsCommand ? commandLine : curlLine)(query, log);
}
