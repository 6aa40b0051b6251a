// This file makes elements. Users' text only ever goes into text nodes.
// It gives $, element, button, fillTable, setInactive, capitalized.

function $(id) {
  return document.getElementById(id);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, onclick, properties) {
  return element("button", {type: "button", onclick, ...properties}, text);
}

// fillTable takes rows of texts or elements.
function fillTable(table, header, rows) {
  const head = element("thead", {}, tableRow("th", header));
  const body = element("tbody", {}, ...rows.map((cells) => tableRow("td", cells)));
  table.replaceChildren(head, body);
}

function tableRow(tag, cells) {
  return element("tr", {}, ...cells.map((cell) => element(tag, {className: "text"}, cell)));
}

// setInactive does not disable the control, since that would take the keyboard's focus away.
function setInactive(control, isInactive) {
  control.ariaDisabled = String(isInactive);
}

function capitalized(text) {
  return text[0].toUpperCase() + text.slice(1);
}
