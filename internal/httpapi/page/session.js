// This file keeps the tabs over a reload. A log can hold a password, so it goes only into
// the storage of the browser's tab, which ends with that.
// It gives saveWork, loadWork.

const workKey = "longpush-tabs";

// store reports whether the work had room. Where storage is turned off, none has.
function store(work) {
  try {
    sessionStorage.removeItem(workKey);
    sessionStorage.setItem(workKey, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

function sizeOf({text, bytes}) {
  return (bytes ?? text).length;
}

// saveWork gives up the largest logs until the others have room.
function saveWork() {
  tab.options = [...readOptions()];
  const saved = tabs.map(({file, ...one}) => (file && one.bytes === null ? {...one, isLost: true} : one));
  for (const largest of saved.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
    if (store({tabs: saved, current: tabs.indexOf(tab), inquiry})) {
      return;
    }
    Object.assign(largest, {text: "", bytes: null, isLost: true});
  }
}

function withFile(saved) {
  if (typeof saved.bytes !== "string") {
    return saved;
  }
  const bytes = Uint8Array.from(saved.bytes, (character) => character.charCodeAt(0));
  return {...saved, file: new File([bytes], saved.name)};
}

function loadWork() {
  try {
    const work = JSON.parse(sessionStorage.getItem(workKey));
    tabs = work.tabs.map(withFile);
    tab = tabs[work.current];
    inquiry = work.inquiry;
  } catch {
    // This is a first visit, or storage is turned off.
  }
}
