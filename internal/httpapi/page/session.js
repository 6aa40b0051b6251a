// Keeps the work over a reload. A log can hold a password, so it goes only into
// the tab's own storage, which ends with the tab.

const workKey = "longpush-work";
const fileKey = "longpush-file";

let savedFile = null;

// store leaves the key empty where storage is full or turned off.
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value !== null) sessionStorage.setItem(key, value);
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

// Only one file is kept: the log's, or else the earlier log's.
const fileToSave = () => log.file ?? earlier?.log.file ?? null;
const asName = (key, value) => value instanceof Blob ? {name: value.name, isSaved: value === fileToSave()} : value;

function saveWork() {
  store(workKey, JSON.stringify({log, given: [...readOptions()], earlier}, asName));
}

// saveFile stores a character for each byte.
async function saveFile() {
  const file = fileToSave();
  if (file === savedFile) return;
  savedFile = file;
  store(fileKey, null);
  const bytes = file && file.size <= maxBody && await bytesOf(file);
  if (!bytes || file !== savedFile) return;
  const pieces = [];
  for (let from = 0; from < bytes.length; from += 1 << 14) pieces.push(String.fromCharCode(...bytes.subarray(from, from + (1 << 14))));
  store(fileKey, pieces.join(""));
}

// loadWork reports whether there was any. A file that had no room is left to be chosen again.
function loadWork() {
  const work = JSON.parse(stored(workKey));
  if (!work) return false;
  const characters = stored(fileKey);
  const bytes = Uint8Array.from(characters ?? "", (character) => character.charCodeAt(0));
  const revived = (saved) => {
    if (!saved.file) return saved;
    const file = saved.file.name ? new File([bytes], saved.file.name) : new Blob([bytes]);
    return {...saved, file, isLost: !saved.file.isSaved || characters === null};
  };
  showLog(revived(work.log));
  offerBack(work.earlier && {...work.earlier, log: revived(work.earlier.log)});
  savedFile = fileToSave();
  setOptions(work.given);
  return true;
}
