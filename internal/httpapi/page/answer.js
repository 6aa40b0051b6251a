// This file shows an answer: its headline, what it rests on, and what to do next.

function problemTitle({code, line, position}) {
  if (code === "ambiguous") {
    return `How should the log be read? See line ${line}`;
  }
  const places = [];
  if (line) {
    places.push(`line ${line}`);
  }
  if (position !== undefined) {
    places.push(`event ${position + 1}`);
  }
  return places.length > 0 ? `No answer: see ${places.join(", ")}` : "No answer";
}

function showProblem({problem, culprits = []}) {
  $("problem").hidden = !problem;
  $("choose-again").hidden = !problem?.needsFile;
  if (!problem) {
    return;
  }
  const isQuestion = problem.code === "ambiguous";
  $("problem").classList.toggle("question", isQuestion);
  $("problem-title").textContent = problemTitle(problem);
  // A problem without a code is the page's own, and in plain words already.
  $("problem-detail").textContent = problem.code ? plainDetail(problem.detail) : problem.detail;
  $("problem-code").hidden = !problem.code || isQuestion;
  $("problem-code").textContent = `Error code: ${problem.code}`;
  $("excerpt").hidden = true;
  $("show-line").hidden = !problem.line;
  $("show-line").onclick = () => showPlace(problem);

  const hasWayOut = problem.suggest || problem.choices || culprits.length > 0;
  const needsOptions = ["invalid_option", "missing_column", "ambiguous"].includes(problem.code);
  if (needsOptions && !hasWayOut) {
    $("options").open = true;
  }
}

// tiedPushes returns the pushes that are known to be as long as the winner's, with that.
function tiedPushes(result) {
  return (result.steps ?? result.top).filter((push) => same(push.duration, result.duration));
}

// tiedButtons returns their buttons' labels, the winner first.
function tiedButtons(result) {
  return [...new Set([result, ...tiedPushes(result)].map((push) => label(push.button)))];
}

function tieSentence(result) {
  const mostNamed = 4;
  const count = tiedPushes(result).length;
  if (count === 1) {
    return "";
  }
  const mayBeMore = !result.steps && count === result.top.length && count < approximate(result.count);
  const tie = `${mayBeMore ? "At least " : ""}${count} pushes are equally long`;
  const buttons = tiedButtons(result);
  if (buttons.length === 1 && !mayBeMore) {
    return `${tie}. All are of this button, and the earliest wins.`;
  }
  if (buttons.length === 1) {
    return `${tie}, and the earliest of the smallest button wins.`;
  }
  const named = buttons.length > mostNamed ? [...buttons.slice(0, mostNamed - 1), "others"] : buttons;
  const winner = buttons.length === 2 ? "smaller" : "smallest";
  return `${tie}. Buttons ${allOf.format(named)} tie, and the ${winner} wins.`;
}

// showResult does not count the skipped rows of an open group, since those are mostly the other groups'.
function showResult({result, query}, isOneGroup) {
  $("result").hidden = !result;
  if (!result) {
    return;
  }
  const [winner] = result.top;
  const isAmongGroups = result.group && result.groups?.length !== 1;
  const group = isAmongGroups ? `, in group ${groupLabel(result.group)}` : "";
  const duration = durationLabel(result.duration, result.clock);
  $("winner").textContent = label(result.button);
  $("verb").textContent = result.isHold ? "was held" : "took";
  $("summary").textContent = [
    `${placeOf(result, result)} lasted ${duration}, on line ${winner.line.digits}${group}.`,
    tieSentence(result),
    result.breaks && `Breaks, which can't win: ${result.breaks.digits}.`,
    result.unpaired && `Unpaired presses and releases, which were left out: ${result.unpaired.digits}.`,
    result.skipped && !isOneGroup && skippedInWords(result, query),
  ]
    .filter(Boolean)
    .join(" ");
  const warnings = (result.warnings ?? []).map((warning) => element("li", {}, plainWarning(warning)));
  $("warnings").replaceChildren(...warnings);
}

function showTop(result, query) {
  // A short log's picture says it all.
  const isWorthListing = result && (query.has("top") || approximate(result.count) > pushesListed);
  $("top").hidden = !isWorthListing;
  if (!result) {
    return;
  }
  const listed = result.top.slice(0, Number(query.get("top") ?? pushesListed));
  const hasGroups = result.groups?.length > 1;
  const header = ["button", "duration", "pressed at", "line"];
  if (hasGroups) {
    header.unshift("group");
  }
  const rows = listed.map((push) => {
    const time = timeLabel(exact(push.time), result);
    const cells = [label(push.button), durationLabel(push.duration, result.clock), time, push.line.digits];
    if (hasGroups) {
      cells.unshift(element("span", {className: "id"}, groupLabel(push.group)));
    }
    return cells;
  });
  fillTable($("top-table"), header, rows);
}

function showRequest({problem, query}) {
  $("request").hidden = Boolean(problem?.needsFile);
  $("request-title").textContent = problem?.needsCommand ? "This command answers it" : "The same request with curl";
  $("curl").textContent = problem?.needsCommand ? commandLine(query, log) : curlLine(query, log);
}

// showAnswer takes the options that the user gave, and the group that is open, if one is.
function showAnswer(answer, given, group, {askAgain, open}) {
  const {result, problem} = answer;
  // An open group may still be two, since a filter takes the groups 1 and 01 together.
  const isOverview = result?.groups?.length > (group ? 1 : 0);
  $("opened").hidden = !group;
  $("opened-name").textContent = group ? `Only ${groupLabel(group)}` : "";
  // With a wrong option the log is not read, so its columns stay as they were.
  if (problem?.code !== "invalid_option") {
    showColumns(answer.columns ?? []);
  }
  showProblem(answer);
  showResult(answer, Boolean(group));
  showReading(result ?? problem, askAgain);
  showCulprits(answer.culprits ?? [], askAgain);
  showGiven(given, askAgain);
  $("download").onclick = () => downloadGroups(result, answer.query);
  showGroups(isOverview ? result : null, open);
  showSteps(isOverview ? null : result);
  showTop(result, given);
  showRequest(answer);
}
