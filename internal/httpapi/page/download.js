// Writes a study's table as the command's --csv does.

// inertInSpreadsheet keeps text from being taken for a formula.
function inertInSpreadsheet(text) {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
  return /^[=+\-@\t\r]./su.test(text) && !isNumber ? "'" + text : text;
}

function csvCell(value = "") {
  const text = value.digits ?? inertInSpreadsheet(value);
  return /[",\r\n]|^\s/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadGroups({groups}, given) {
  const by = given.getAll("by").map((column) => column.trim());
  const members = ["button", "duration", "line", "count", ...given.has("max") ? ["breaks"] : []];
  const rows = groups.map((group) => [...by.map((column) => group.group[column]), ...members.map((name) => ({breaks: "0", ...group})[name])]);
  const text = [[...by, ...members], ...rows].map((cells) => cells.map(csvCell).join(",") + "\r\n").join("");
  const href = URL.createObjectURL(new Blob([text], {type: "text/csv"}));
  element("a", {href, download: "longest-pushes.csv"}).click();
  URL.revokeObjectURL(href);
}
