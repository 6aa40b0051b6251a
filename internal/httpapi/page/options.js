// The fields of the options. One that repeats always has an empty field at its end.

const fieldsOf = (name) => [...$("form").querySelectorAll(`input[name=${name}]`)];

// typedValue forgives the option's own name in front, as warnings spell it: where=direction=down.
function typedValue(name, text) {
  const rest = text.startsWith(name + "=") ? text.slice(name.length + 1) : text;
  return (name === "where" || name === "except") && !rest.includes("=") ? text : rest;
}

function readOptions() {
  return new URLSearchParams([...new FormData($("form"))].filter(([, text]) => text !== "").map(([name, text]) => [name, typedValue(name, text)]));
}

function addEmptyField(name) {
  const last = fieldsOf(name).at(-1);
  if ("repeats" in last.dataset && last.value !== "") last.after(Object.assign(last.cloneNode(), {value: "", ariaLabel: `another ${name}`}));
}

// addOptions takes them as a suggestion has them: an array adds to what is there.
function addOptions(options) {
  for (const [name, values] of Object.entries(options)) {
    for (const value of [values].flat()) {
      fieldsOf(name).at(-1).value = value;
      addEmptyField(name);
    }
  }
}

function removeOption(name, value) {
  const fields = fieldsOf(name), field = fields.find((candidate) => typedValue(name, candidate.value) === value);
  if (field?.type === "checkbox") field.checked = false;
  else if (fields.length > 1) field?.remove();
  else if (field) field.value = "";
}

function setOptions(query) {
  for (const [name, value] of readOptions()) removeOption(name, value);
  for (const [name, value] of query) {
    if (fieldsOf(name)[0].type === "checkbox") fieldsOf(name)[0].checked = true;
    else addOptions({[name]: value});
  }
}

// forGroup narrows a query to one group.
function forGroup(query, group) {
  const columns = Object.keys(group).map((column) => column.toLowerCase());
  const narrowed = new URLSearchParams([...query].filter(([name, value]) => name !== "where" || !columns.includes(value.split("=")[0].trim().toLowerCase())));
  for (const [column, value] of Object.entries(group)) {
    for (const spelling of value === "" ? ["", "null"] : [value]) narrowed.append("where", `${column}=${spelling}`);
  }
  return narrowed;
}
