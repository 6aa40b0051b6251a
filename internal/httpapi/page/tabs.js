// This file gives each log a place of its own. Nothing ever moves from one tab to another.
// It gives tabs, tab, showTabs, showTab, selectTab, selectFileTab, clearTab.

// A tab has a name, a text and options, among which is its question. It may also have these:
// - original is an example's text and options;
// - isForFile is set if it was opened for a file;
// - file is sent in place of the text, byte for byte, until that is edited;
// - bytes holds the file as a character for each byte, to outlast a reload;
// - isLost is set if a reload could not keep the log.
let tabs = [newTab("Your log"), ...Object.entries(examples).map(([name, example]) => exampleTab(name, example))];
let tab = tabs[0];

function newTab(name) {
  return {name, text: "", options: [["explain", "true"]]};
}

function exampleTab(name, {text, options = {}}) {
  const original = {text, options: Object.entries({...options, explain: "true"})};
  return {name, ...original, original};
}

function tabButton(one) {
  const isEdited = one.original ? one.text !== one.original.text : one.isForFile && !one.file && !one.isLost;
  const properties = {role: "tab", ariaSelected: String(one === tab), tabIndex: one === tab ? 0 : -1};
  return button(label(one.name) + (isEdited ? " (edited)" : ""), () => openTab(one), properties);
}

function showTabs() {
  const hadFocus = $("tabs").contains(document.activeElement);
  $("tabs").replaceChildren(...tabs.map(tabButton));
  $("input").ariaLabel = tab.name;
  if (hadFocus) {
    $("tabs").children[tabs.indexOf(tab)].focus();
  }
}

// showTab puts the current tab into the form.
function showTab() {
  // A new box has nothing to undo, so no other tab's text can come back into it.
  $("log").replaceWith($("log").cloneNode());
  $("clear").textContent = tab.original ? "Reset" : tab.isForFile ? "Close" : "Clear";
  showColumns([]);
  setOptions(tab.options);
  showLog();
}

function selectTab(next) {
  tab.options = [...readOptions()];
  tab = next;
  showTab();
}

// selectFileTab takes the tab of the file before, unless that has been edited and so holds the only copy.
function selectFileTab() {
  let free = tabs.find((one) => one.isForFile && (one.file || one.isLost));
  if (!free) {
    free = {...newTab(""), isForFile: true};
    tabs.splice(1, 0, free);
  }
  selectTab(free);
}

// clearTab resets an example, closes a file, and empties the user's own log.
function clearTab() {
  if (tab.original) {
    Object.assign(tab, tab.original, {isLost: false});
    showTab();
  } else if (tab.isForFile) {
    tabs.splice(tabs.indexOf(tab), 1);
    selectTab(tabs[0]);
  } else {
    clearLog();
  }
}
