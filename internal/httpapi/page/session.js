// This file keeps the work over a reload. A log can hold a password, so it goes only into
// the tab's own storage, which ends with the tab.

const workKey = "longpush-work";
const fileKey = "longpush-file";

// A tab's storage holds about five million characters, so a file of this size was not lost for being large.
const alwaysFits = 1 << 20;

let savedFile = null;

// store leaves the key empty where storage is full or turned off.
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value !== null) {
      sessionStorage.setItem(key, value);
    }
  } catch {
    // The work goes on, and only a reload loses it.
  }
}

function stored(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

// fileToSave returns the one file that is kept: the log's, or else the earlier log's.
function fileToSave() {
  return log.file ?? earlier?.log.file ?? null;
}

// asName writes a file as its name, for JSON.stringify.
function asName(key, value) {
  return value instanceof Blob ? {name: value.name, size: value.size, isSaved: value === fileToSave()} : value;
}

function saveWork() {
  store(workKey, JSON.stringify({log, given: [...readOptions()], earlier, asksForHold}, asName));
}

// saveFile stores a character for each byte.
async function saveFile() {
  const file = fileToSave();
  if (file === savedFile) {
    return;
  }
  savedFile = file;
  store(fileKey, null);
  if (!file || file.size > maxBody) {
    return;
  }
  const bytes = await bytesOf(file);
  if (!bytes || file !== savedFile) {
    return;
  }
  const pieces = [];
  const mostArguments = 1 << 14;
  for (let from = 0; from < bytes.length; from += mostArguments) {
    pieces.push(String.fromCharCode(...bytes.subarray(from, from + mostArguments)));
  }
  store(fileKey, pieces.join(""));
}

// loadWork reports whether there was any. A file that had no room is left to be chosen again.
function loadWork() {
  const work = JSON.parse(stored(workKey));
  if (!work) {
    return false;
  }
  const characters = stored(fileKey);
  const bytes = Uint8Array.from(characters ?? "", (character) => character.charCodeAt(0));
  const revived = (saved) => {
    if (!saved.file) {
      return saved;
    }
    const file = saved.file.name ? new File([bytes], saved.file.name) : new Blob([bytes]);
    const isLost = !saved.file.isSaved || characters === null;
    return {...saved, file, isLost, wasTooLarge: isLost && saved.file.size > alwaysFits};
  };
  showLog(revived(work.log));
  offerBack(work.earlier && {...work.earlier, log: revived(work.earlier.log)});
  savedFile = fileToSave();
  asksForHold = work.asksForHold;
  setOptions(work.given);
  return true;
}
