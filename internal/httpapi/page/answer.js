// Shows an answer: its headline, what it rests on, and what to do next.

function showProblem({problem}) {
  $("problem").hidden = !problem;
  $("choose-again").hidden = !problem?.needsFile;
  if (!problem) return;
  const places = [problem.line && `line ${problem.line}`, problem.position >= 0 && `event ${problem.position + 1}`].filter(Boolean);
  const isQuestion = problem.code === "ambiguous";
  const refusal = places.length ? `No answer: see ${places.join(", ")}` : "No answer";
  $("problem").classList.toggle("question", isQuestion);
  $("problem-title").textContent = isQuestion ? `How should the log be read? See line ${problem.line}` : refusal;
  $("problem-detail").textContent = problem.code ? `${capitalized(problem.detail)}. (${problem.code})` : problem.detail;
  $("excerpt").hidden = true;
  $("show-line").hidden = !problem.line;
  $("show-line").onclick = () => showPlace(problem);
  if (problem.code === "invalid_option" || problem.code === "missing_column" && !problem.suggest && !problem.choices) $("options").open = true;
}

// tiedPushes returns the pushes that are known to be as long as the winner's, with that.
const tiedPushes = (result) => (result.steps ?? result.top).filter((push) => same(push.duration, result.duration));

// tiedButtons returns their buttons' labels, the winner first.
const tiedButtons = (result) => [...new Set([result, ...tiedPushes(result)].map((push) => label(push.button)))];

function tieSentence(result) {
  const mostNamed = 4;
  const count = tiedPushes(result).length;
  if (count === 1) return "";
  const mayBeMore = !result.steps && count === result.top.length && count < approximate(result.count);
  const tie = `${mayBeMore ? "At least " : ""}${count} pushes are equally long`;
  const buttons = tiedButtons(result);
  if (buttons.length === 1 && !mayBeMore) return `${tie}. All are of this button, and the earliest wins.`;
  if (buttons.length === 1) return `${tie}, and the earliest of the smallest button wins.`;
  const named = new Intl.ListFormat("en").format(buttons.length > mostNamed ? [...buttons.slice(0, mostNamed - 1), "others"] : buttons);
  return `${tie}. Buttons ${named} tie, and the ${buttons.length === 2 ? "smaller" : "smallest"} wins.`;
}

// An open group has skipped all the rows of the others, which is not worth saying.
function showResult(result, isOneGroup) {
  $("result").hidden = !result;
  if (!result) return;
  const [winner] = result.top;
  const group = result.groups?.length > 1 ? `, in group ${groupLabel(result.group)}` : "";
  $("winner").textContent = label(result.button);
  $("verb").textContent = result.isHold ? "was held" : "took";
  $("summary").textContent = [
    `${placeOf(result, result)} lasted ${durationLabel(result.duration, result.clock)}, on line ${winner.line.digits}${group}.`,
    tieSentence(result),
    result.breaks && `Breaks, which can't win: ${result.breaks.digits}.`,
    result.unpaired && `Unpaired presses and releases, which were left out: ${result.unpaired.digits}.`,
    result.skipped && !isOneGroup && `Rows skipped: ${result.skipped.digits}.`,
  ].filter(Boolean).join(" ");
  $("warnings").replaceChildren(...(result.warnings ?? []).map((text) => element("li", {}, text)));
}

function showTop(result, query) {
  // A short log's picture says it all.
  $("top").hidden = !result || !query.has("top") && approximate(result.count) <= pushesListed;
  if (!result) return;
  const listed = result.top.slice(0, Number(query.get("top") ?? pushesListed));
  const hasGroups = result.groups?.length > 1;
  fillTable($("top-table"), [...hasGroups ? ["group"] : [], "button", "duration", "pressed at", "line"], listed.map((push) => [
    ...hasGroups ? [groupLabel(push.group)] : [],
    label(push.button), durationLabel(push.duration, result.clock), timeLabel(exact(push.time), result), push.line.digits,
  ]));
}

function showRequest({problem, query}) {
  $("request").hidden = Boolean(problem?.needsFile);
  $("request-title").textContent = problem?.needsCommand ? "This command answers it" : "The same request with curl";
  $("curl").textContent = (problem?.needsCommand ? commandLine : curlLine)(query, log);
}

// showAnswer takes the options that the user gave, and the group that is open, if one is.
function showAnswer(answer, given, group, {askAgain, open}) {
  const {result, problem} = answer;
  const isOverview = result?.groups?.length > (group ? 1 : 0); // a filter takes the groups 1 and 01 together
  $("opened").hidden = !group;
  $("opened-name").textContent = group ? `Only ${groupLabel(group)}` : "";
  if (problem?.code !== "invalid_option") showColumns(answer.columns ?? []); // with a wrong option the log is not read
  showProblem(answer);
  showResult(result, Boolean(group));
  showReading(result ?? problem, askAgain);
  showGiven(given, askAgain);
  $("download").onclick = () => downloadGroups(result, given);
  showGroups(isOverview ? result : null, open);
  showSteps(isOverview ? null : result);
  showTop(result, given);
  showRequest(answer);
}
