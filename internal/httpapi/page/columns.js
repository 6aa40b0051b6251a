// This file shows the log's columns, and lets the options be picked from them.
// It gives timeColumn, showColumns, fillPicker, offerTyping.

let columns = [];
// knownGroups holds each group that an answer for this log has had, since the columns show only their first values.
const knownGroups = new Map();

function timeColumn(described) {
  return described.find((column) => column.role === "time");
}

function showColumns(described, groups = []) {
  columns = described;
  if (columns.length === 0) {
    knownGroups.clear();
  }
  groups.forEach(({group}) => knownGroups.set(JSON.stringify(group), group));
  $("columns").hidden = columns.length === 0;
  fillTable(
    $("columns-table"),
    ["name", "used as", "first values"],
    columns.map(({name, role, values, more}) => [
      label(name),
      role ?? "",
      values.map(label).join(", ") + (more ? ", …" : ""),
    ]),
  );
  for (const picker of $("form").querySelectorAll("select")) {
    fillPicker(picker, picker.value);
  }

  const time = timeColumn(columns);
  const unit = time?.values[0]?.includes(":")
    ? "seconds"
    : `the unit of ${time ? "the column " + label(time.name) : "the log's times"}`;
  $("max-help").textContent = `In ${unit}. A longer push is a break, and can't win.`;
}

function entry(value, text) {
  return element("option", {value}, text);
}

function entryGroup(name, entries) {
  return element("optgroup", {label: name}, ...entries);
}

function columnEntries() {
  return columns.map(({name, values}) => entry(name, `${label(name)} (${values.slice(0, 3).map(label).join(", ")})`));
}

// The API cuts a value at 100 bytes, which are at least so many characters.
const shortestCut = 25;

// valueEntries ends with a way to type a value that is not among the first.
function valueEntries({name, values}) {
  const whole = values.filter((value) => value.length < shortestCut || !value.endsWith("…"));
  const ofGroups = [...knownGroups.values()].map((group) => group[name]);
  const listed = [...new Set([...whole, ...ofGroups])].filter((value) => value && typeof value === "string");
  const other = entry(`${name}=`, `${label(name)} is another value…`);
  other.dataset.isTyped = "";
  return [...listed.map((value) => entry(`${name}=${value}`, `${label(name)} is ${label(value)}`)), other];
}

function entriesFor(option) {
  if (option === "where" || option === "except") {
    return columns.map((column) => entryGroup(label(column.name), valueEntries(column)));
  }
  if (option === "repeats") {
    return [entry("true", "The key is held, and repeats"), entry("false", "Every press is a new one")];
  }
  if (option !== "release") {
    return columnEntries();
  }
  const marks = columns.filter((column) => !column.more).flatMap(valueEntries);
  return [entryGroup("A column of release times", columnEntries()), entryGroup("The rows in which", marks)];
}

// fillPicker lists what there is to choose from, with a value chosen even if the columns do not show it.
function fillPicker(picker, value) {
  stopTyping(picker);
  const found = value === "" && columns.find((column) => column.role === picker.name);
  const automatic = picker.dataset.automatic ?? "None";
  picker.replaceChildren(entry("", found ? `Found: ${label(found.name)}` : automatic), ...entriesFor(picker.name));
  if (![...picker.options].some((listed) => listed.value === value)) {
    picker.append(entry(value, label(value)));
  }
  picker.value = value;
}

function stopTyping(picker) {
  const field = picker.nextElementSibling;
  if (field?.tagName !== "INPUT") {
    return;
  }
  if (field === document.activeElement) {
    picker.focus({preventScroll: true});
  }
  field.remove();
}

// offerTyping shows a text field below a picker for as long as another value is chosen, and reports whether one is.
function offerTyping(picker) {
  stopTyping(picker);
  const chosen = picker.selectedOptions[0];
  if (!("isTyped" in chosen.dataset)) {
    return false;
  }
  const column = chosen.value.slice(0, chosen.value.indexOf("="));
  const field = element("input", {
    ariaLabel: `The value of ${label(column)}`,
    placeholder: "Type the value, and press Enter",
  });
  field.oninput = () => (chosen.value = `${column}=${field.value}`);
  picker.after(field);
  return true;
}
