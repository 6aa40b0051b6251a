// This file reads and sets the fields of the options. One that repeats always has an empty field at its end.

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

// addOptions takes them as a suggestion has them: an array adds to what is there.
function addOptions(options) {
  for (const [name, values] of Object.entries(options)) {
    for (const value of [values].flat()) {
      setField(fieldsOf(name).at(-1), value);
      addEmptyField(name);
    }
  }
}

function setOptions(options) {
  const given = [...options];
  for (const field of $("form").querySelectorAll("[name]")) {
    const isAdded = "repeats" in field.dataset && !field.id;
    setField(field, "");
    if (isAdded) {
      field.remove();
    }
  }
  for (const [name, value] of given) {
    addOptions({[name]: value});
  }
}

function removeOption(name, value) {
  const options = readOptions();
  options.delete(name, value);
  setOptions(options);
  if (name === "hold") {
    asksForHold = false;
  }
}
