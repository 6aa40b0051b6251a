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

function saveWork() {
  const {text, file, isExample, options} = log;
  const work = {log: {text, isExample, options}, file: file && {name: file.name}, given: [...readOptions()]};
  store(workKey, JSON.stringify(work));
}

// saveFile stores a character for each byte.
async function saveFile() {
  const {file} = log;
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
  savedFile = work.file && (work.file.name ? new File([bytes], work.file.name) : new Blob([bytes]));
  showLog({...work.log, file: savedFile, isLost: Boolean(work.file) && characters === null});
  setOptions(work.given);
  return true;
}
