// Asks the API. Whatever happens, an answer has a result or a problem.

const base = location.origin + location.pathname.replace(/\/?$/, "/"); // keeps a stage's prefix
const maxBody = 6 << 20;
const patience = 35_000; // a little longer than API Gateway waits
const pushesListed = 10;
const pushesDrawn = 300;

const solveUrl = (query) => base + "v1/longest-push" + (String(query) && "?" + query);

const tooLarge = {detail: "The log is too large to send. The longpush command reads a log of any size.", needsCommand: true};

function gatewayProblem(status) {
  if (status === 413) return tooLarge;
  if (status === 429) return {detail: "The service has too many requests at the moment. Wait a few seconds, and try again."};
  if (status === 401 || status === 403) return {detail: "This API takes only signed requests, which a page can't make. Use the longpush command.", needsCommand: true};
  return {detail: `The service failed or took too long (status ${status}). Try again, and if it keeps failing, use the longpush command.`, needsCommand: true};
}

async function post(query, body) {
  try {
    const response = await fetch(solveUrl(query), {
      method: "POST", headers: {"Content-Type": "application/octet-stream"}, body, signal: AbortSignal.timeout(patience),
    });
    if (response.ok) return {result: parseExactly(await response.text())};
    if (response.headers.get("Content-Type") !== "application/problem+json") return {problem: gatewayProblem(response.status)};
    const problem = await response.json();
    return {problem: {...problem, needsCommand: problem.code === "too_large" && !problem.line}};
  } catch (error) {
    const cause = error.name === "TimeoutError" ? "did not answer in time" : "could not be reached";
    return {problem: {detail: `The service ${cause}. Try again, or use the longpush command.`, needsCommand: true}};
  }
}

// withTop asks for at least count of the longest pushes. It leaves a wrong top for the API to refuse.
function withTop(query, count) {
  const changed = new URLSearchParams(query), given = Number(query.get("top") ?? 1);
  if (Number.isInteger(given) && given > 0 && given < count) changed.set("top", count);
  return changed;
}

// ask reads the log anew, since a file may have changed. The answer's query is the one that worked.
async function ask(blob, wanted) {
  const query = new URLSearchParams(wanted);
  if (blob.size > maxBody) return {query, problem: tooLarge};
  const body = await blob.arrayBuffer().catch(() => null);
  if (!body) return {query, problem: {detail: "The file has changed or moved since it was chosen, so choose it again.", needsFile: true}};
  if (query.has("explain")) {
    const answer = await post(withTop(query, pushesListed), body);
    if (answer.problem?.code !== "too_large") return {query, ...answer};
    query.delete("explain");
  }
  return {query, ...await post(withTop(query, pushesDrawn), body)};
}
