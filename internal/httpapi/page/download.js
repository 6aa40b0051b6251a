// This file writes a study's table as the command's --csv does, but in the way of the user's spreadsheet.
// It gives byteOrderMark, downloadGroups.

// Without this mark, Excel takes a file for one in the machine's own code page.
const byteOrderMark = "\ufeff";

// Where a decimal comma is written, spreadsheets read 2.345 as 2345, and split at semicolons.
const hasDecimalComma = (0.5).toLocaleString().includes(",");
const separator = hasDecimalComma ? ";" : ",";
// A spreadsheet that splits at the other separator ignores the quotes, so a cell could start there too.
const laterFormula = hasDecimalComma ? /([,\t\r\n])([ "]*[=+\-@])/g : /([;\t\r\n])([ "]*[=+\-@])/g;

// inertInSpreadsheet keeps text from being taken for a formula.
function inertInSpreadsheet(text) {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
  const inert = /^[=+\-@\t\r]./su.test(text) && !isNumber ? "'" + text : text;
  return inert.replace(laterFormula, "$1'$2");
}

function csvCell(value = "") {
  const text = value.digits?.replace(".", hasDecimalComma ? "," : ".") ?? inertInSpreadsheet(value);
  const needsQuotes = text.includes(separator) || /["\r\n]|^\s/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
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
  const lines = [[...by, ...members], ...rows].map((cells) => cells.map(csvCell).join(separator));
  const text = lines.join("\r\n") + "\r\n";
  const href = URL.createObjectURL(new Blob([byteOrderMark, text], {type: "text/csv"}));
  element("a", {href, download: "longest-pushes.csv"}).click();
  URL.revokeObjectURL(href);
}
