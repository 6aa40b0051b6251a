// This file reads and sets the fields of the options. One that repeats always has an empty field at its end.
// It gives isTicked, readOptions, addEmptyField, addOptions, setOptions, pairsOf, splitPair, byColumn.

function fieldsOf(name) {
  return [...$("form").querySelectorAll(`[name=${name}]`)];
}

function isTicked(field) {
  return field.type === "checkbox" || field.type === "radio";
}

function readOptions() {
  return new URLSearchParams([...new FormData($("form"))].filter(([, value]) => value !== ""));
}

function addEmptyField(name) {
  const last = fieldsOf(name).at(-1);
  if (!("repeats" in last.dataset) || last.value === "") {
    return;
  }
  const empty = element("select", {name, ariaLabel: `${$("option-" + name).labels[0].textContent}, another`});
  empty.dataset.repeats = "";
  last.parentElement.append(empty);
  fillPicker(empty, "");
}

function setField(field, value) {
  if (isTicked(field)) {
    field.checked = field.value === value;
  } else if (field.tagName === "SELECT") {
    fillPicker(field, value);
  } else {
    field.value = value;
  }
}

// addOptions adds to the values of an option that repeats, and replaces that of any other.
function addOptions(pairs) {
  for (const [name, value] of pairs) {
    setField(fieldsOf(name).at(-1), value);
    addEmptyField(name);
  }
}

function setOptions(pairs) {
  for (const field of $("form").querySelectorAll("[name]")) {
    const isAdded = "repeats" in field.dataset && !field.id;
    setField(field, "");
    if (isAdded) {
      field.remove();
    }
  }
  addOptions(pairs);
}

// pairsOf takes options as the API writes them, and returns a name and a value for each.
function pairsOf(options) {
  return Object.entries(options).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
}

// splitPair splits an option's column=value. Without an equals sign, the cell is undefined.
function splitPair(value) {
  const [, column = value, cell] = value.match(/^(.*?)=(.*)$/s) ?? [];
  return {column, cell};
}

// byColumn gathers the values that an option has for one column, since they make sense only together.
function byColumn(pairs) {
  const gathered = Map.groupBy(pairs, ([name, value]) => `${name} ${splitPair(value).column}`);
  return [...gathered.values()].map((ofColumn) => ({name: ofColumn[0][0], values: ofColumn.map(([, value]) => value)}));
}
