// This file shows an answer: its headline, what it rests on, and what to do next.
// It gives showAnswer.

function problemTitle({code, line, position}) {
  if (code === "ambiguous") {
    return `How should the log be read? See line ${line}`;
  }
  const places = [line && `line ${line}`, position >= 0 && `event ${position + 1}`].filter(Boolean);
  return places.length > 0 ? `No answer: see ${places.join(", ")}` : "No answer";
}

function showProblem({problem}) {
  $("problem").hidden = !problem;
  $("choose-again").hidden = !problem?.needsFile || !tab.isForFile;
  if (!problem) {
    return;
  }
  const isQuestion = problem.code === "ambiguous";
  $("problem").classList.toggle("question", isQuestion);
  $("problem-title").textContent = problemTitle(problem);
  $("problem-code").textContent = problem.code && !isQuestion ? `Error code: ${problem.code}` : "";
  $("excerpt").hidden = true;
  $("show-line").hidden = !problem.line;
  $("show-line").onclick = () => showPlace(problem);
}

function tieSentence(result) {
  const mostNamed = 4;
  const tied = (result.steps ?? result.top).filter((push) => same(push.duration, result.duration));
  const count = tied.length;
  if (count === 1) {
    return "";
  }
  const mayBeMore = !result.steps && count === result.top.length && count < approximate(result.count);
  const tie = `${mayBeMore ? "At least " : ""}${count} pushes are equally long`;
  const buttons = [...new Set([result, ...tied].map((push) => label(push.button)))];
  if (buttons.length === 1) {
    return `${tie}, and the earliest of the smallest button wins.`;
  }
  const named = buttons.length > mostNamed ? [...buttons.slice(0, mostNamed - 1), "others"] : buttons;
  return `${tie}. Buttons ${allOf.format(named)} tie, and the smallest wins.`;
}

// showResult does not count the skipped rows of an open group, since those are mostly the other groups'.
function showResult({result}, isOneGroup) {
  $("result").hidden = !result;
  if (!result) {
    return;
  }
  const [winner] = result.top;
  const isAmongGroups = result.group && result.groups?.length !== 1;
  const group = isAmongGroups ? `, in group ${groupLabel(result.group)}` : "";
  const duration = durationLabel(result.duration, result.clock);
  $("winner").textContent = label(result.button);
  $("verb").textContent = result.measure.verb;
  $("summary").textContent = [
    `${placeOf(result, result)} lasted ${duration}, on line ${winner.line.digits}${group}.`,
    tieSentence(result),
    result.breaks && `Breaks, which can't win: ${result.breaks.digits}.`,
    result.unpaired && `Unpaired presses and releases, which were left out: ${result.unpaired.digits}.`,
    result.skipped && !isOneGroup && `Rows that do not count: ${result.skipped.digits}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function showTop(result, query) {
  // A short log's picture says it all.
  const isWorthListing = result && (query.has("top") || approximate(result.count) > pushesListed);
  $("top").hidden = !isWorthListing;
  if (!result) {
    return;
  }
  const listed = result.top.slice(0, Number(query.get("top") ?? pushesListed));
  const fields = [
    result.groups?.length > 1 && ["group", (push) => element("span", {className: "id"}, groupLabel(push.group))],
    ["button", (push) => label(push.button)],
    ["duration", (push) => durationLabel(push.duration, result.clock)],
    result.top[0].time && ["pressed at", (push) => timeLabel(exact(push.time), result)],
    ["line", (push) => push.line.digits],
  ].filter(Boolean);
  const header = fields.map(([name]) => name);
  const rows = listed.map((push) => fields.map(([, cellOf]) => cellOf(push)));
  fillTable($("top-table"), header, rows);
}

function showRequest({problem, query}) {
  $("request").hidden = Boolean(problem?.needsFile);
  const line = problem?.needsCommand ? commandLine(query, tab) : curlLine(query, tab);
  const title = problem?.needsCommand ? "This command answers it" : "The same request with curl";
  const needsSaving = !tab.file && line.endsWith("log.txt");
  $("request-title").textContent = title + (needsSaving ? ", once the log is saved as log.txt" : "");
  $("curl").textContent = line;
}

// showAnswer takes the options that the user gave, and the group that is open, if one is.
function showAnswer(answer, given, opened) {
  const {result, problem} = answer;
  // An open group may still be two, since a filter takes the groups 1 and 01 together.
  const isOverview = result?.groups?.length > (opened ? 1 : 0);
  $("opened").hidden = !opened;
  $("opened-name").textContent = opened ? `Only ${groupLabel(opened.group)}` : "";
  $("measure").textContent = `A push is the ${measureOf(given).name}.`;
  // With a wrong option the log is not read, so its columns stay as they were.
  if (problem?.code !== "invalid_option") {
    showColumns(answer.columns ?? [], result?.groups);
  }
  showProblem(answer);
  showResult(answer, Boolean(opened));
  showAdvice(answer);
  showReading({...(result ?? problem), ...opened});
  showGiven(given);
  $("download").onclick = () => downloadGroups(result, answer.query);
  showGroups(isOverview ? result : null);
  showSteps(isOverview ? null : result);
  showTop(result, given);
  showRequest(answer);
}
