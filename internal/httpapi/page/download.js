// This file writes a study's table as the command's --csv does.

// Without this mark, Excel takes a file for one in the machine's own code page.
const byteOrderMark = "\ufeff";

// inertInSpreadsheet keeps text from being taken for a formula.
function inertInSpreadsheet(text) {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
  return /^[=+\-@\t\r]./su.test(text) && !isNumber ? "'" + text : text;
}

function csvCell(value = "") {
  const text = value.digits ?? inertInSpreadsheet(value);
  return /[",\r\n]|^\s/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadGroups({groups}, query) {
  const by = query.getAll("by").map((column) => column.trim());
  const members = ["button", "duration", "line", "count"];
  if (query.has("max")) {
    members.push("breaks");
  }
  const rows = groups.map((group) => {
    const withBreaks = {breaks: "0", ...group};
    return [...by.map((column) => group.group[column]), ...members.map((name) => withBreaks[name])];
  });
  const lines = [[...by, ...members], ...rows].map((cells) => cells.map(csvCell).join(","));
  const text = lines.join("\r\n") + "\r\n";
  const href = URL.createObjectURL(new Blob([byteOrderMark, text], {type: "text/csv"}));
  element("a", {href, download: "longest-pushes.csv"}).click();
  URL.revokeObjectURL(href);
}
