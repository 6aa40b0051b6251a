// The files here are served as one module. Users' text only ever goes into text nodes.

const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, onclick, properties) => element("button", {type: "button", onclick, ...properties}, text);

// fillTable takes rows of texts or elements.
function fillTable(table, header, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {className: "text"}, cell)));
  table.replaceChildren(element("thead", {}, row("th", header)), element("tbody", {}, ...rows.map((cells) => row("td", cells))));
}

// Not disabled, which would take the keyboard's focus away.
const setInactive = (control, isInactive) => control.ariaDisabled = String(isInactive);

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
