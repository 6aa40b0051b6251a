// This file asks the API. Whatever happens, an answer has a result or a problem.
// It gives base, maxBody, pushesListed, solveUrl, bytesOf, ask.

// base keeps the prefix of a stage.
const base = location.origin + location.pathname.replace(/\/?$/, "/");
// These two are the API's own limit for a body, and the size of a log's head.
const maxBody = 6 << 20;
const describedBytes = 256 << 10;
// patience is a little longer than API Gateway waits.
const patience = 35_000;
const pushesListed = 10;
const pushesDrawn = 300;

function solveUrl(query) {
  const url = base + "v1/longest-push";
  return query.size > 0 ? `${url}?${query}` : url;
}

const anySize = "The longpush command reads a log of any size.";

function gatewayProblem(status) {
  if (status === 429) {
    return {detail: "The service has too many requests at the moment. Wait a few seconds, and try again."};
  }
  const unsigned = "This API takes only signed requests, which a page can't make. Use the longpush command.";
  const tooLarge = `The log is too large to send: on AWS the limit is about 4.5 MB, and gzip helps. ${anySize}`;
  const failed = `The service failed or took too long (status ${status}). Try again, or use the longpush command.`;
  return {detail: {401: unsigned, 403: unsigned, 413: tooLarge}[status] ?? failed, needsCommand: true};
}

async function post(query, body) {
  try {
    const response = await fetch(solveUrl(query), {
      method: "POST",
      headers: {"Content-Type": "application/octet-stream"},
      body,
      signal: AbortSignal.timeout(patience),
    });
    if (response.ok) {
      return {result: parseExactly(await response.text())};
    }
    if (response.headers.get("Content-Type") !== "application/problem+json") {
      return {problem: gatewayProblem(response.status)};
    }
    const problem = await response.json();
    return {problem: {...problem, needsCommand: problem.code === "too_large" && !problem.line}};
  } catch (error) {
    const cause = error.name === "TimeoutError" ? "did not answer in time" : "could not be reached";
    return {problem: {detail: `The service ${cause}. Try again, or use the longpush command.`, needsCommand: true}};
  }
}

// withTop asks for at least count of the longest pushes. It leaves a wrong top for the API to refuse.
function withTop(query, count) {
  const changed = new URLSearchParams(query);
  const given = Number(query.get("top") ?? 1);
  if (Number.isInteger(given) && given > 0 && given < count) {
    changed.set("top", count);
  }
  return changed;
}

// describe also asks for the columns, and adds to a result what it takes to show it.
async function describe(query, body) {
  const {result, problem} = await post(new URLSearchParams([...query, ["describe", "true"]]), body);
  const columns = (result ?? problem).columns ?? [];
  const zone = /:\d\d([.,]\d+)? ?([AP]M )?(Z|UTC|GMT|[+-]\d\d)/i;
  const hasZones = timeColumn(columns)?.values.some((time) => zone.test(time));
  if (problem) {
    return {problem, columns};
  }
  return {result: {...result, hasZones, measure: measureOf(query)}, columns};
}

async function refuseAsTooLarge(blob, query) {
  const start = await bytesOf(blob.slice(0, describedBytes));
  const detail = `The log is too large to send: the limit is 6 MiB, or 64 MiB before gzip. ${anySize}`;
  const {columns} = start ? await describe(query, start) : {};
  return {problem: {detail, needsCommand: true}, columns};
}

// bytesOf returns null for a file that can no longer be read.
async function bytesOf(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    return null;
  }
}

// ask reads the log anew, since a file may have changed. The answer's query is the one that worked.
async function ask(blob, wanted) {
  const query = new URLSearchParams(wanted);
  if (blob.size > maxBody) {
    return {query, ...(await refuseAsTooLarge(blob, query))};
  }
  const body = await bytesOf(blob);
  if (!body) {
    return {query, problem: {detail: "The file has changed or moved, so choose it again.", needsFile: true}};
  }
  if (blob.name && body.length === 0) {
    return {query, problem: {detail: `The file ${label(blob.name)} is empty.`, needsFile: true}};
  }
  const answer = await askWithSteps(query, body);
  return answer.result?.applied?.by ? withGroups(answer, body) : answer;
}

// askWithSteps asks for every push if the query does, unless the log has too many.
async function askWithSteps(query, body) {
  if (query.has("explain")) {
    const answer = await describe(withTop(query, pushesListed), body);
    if (answer.problem?.code !== "too_large") {
      return {query, ...answer};
    }
    query.delete("explain");
  }
  return {query, ...(await describe(withTop(query, pushesDrawn), body))};
}

// withGroups asks for the groups that longpush kept apart, since it lists them only if it is asked to.
// If they are too many to send, the first answer stands.
async function withGroups(answer, body) {
  const {applied} = answer.result;
  const query = new URLSearchParams(answer.query);
  query.delete("explain");
  for (const column of applied.by) {
    query.append("by", column);
  }
  const grouped = await askWithSteps(query, body);
  return grouped.result ? {...grouped, result: {...grouped.result, applied}} : answer;
}
