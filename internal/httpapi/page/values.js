// Reads and writes the API's values. A number is {digits}, since a float would
// round it, and a name is a string.

function parseExactly(json) {
  return JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g, (token) => token[0] === '"' ? token : `{"digits":"${token}"}`));
}

const same = (a, b) => typeof a === "string" || typeof b === "string" ? a === b : a.digits === b.digits;
const approximate = (number) => Number(number.digits);
const counted = (number) => Number(number.digits ?? number).toLocaleString("en");

// label shows a value as it is, but for the characters that would not show.
function label(value) {
  return value.digits ?? value
    .replace(/^ +| +$/g, (spaces) => "␣".repeat(spaces.length))
    .replace(/[\p{Cc}\p{Bidi_Control}\u200b\ufeff]/gu, (invisible) =>
      ({"\n": "⏎", "\t": "⇥"})[invisible] ?? `‹U+${invisible.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}›`);
}

const groupLabel = (group) => Object.values(group).map((value) => label(value) || "(none)").join(", ");

const scale = 10n ** 18n;

function exact({digits}) {
  const [whole, fraction = ""] = digits.split(".");
  return BigInt(whole + fraction.padEnd(18, "0"));
}

// timeLabel writes an exact time as the kind of clock reading that the log had, if any.
function timeLabel(time, clock) {
  if (time < 0n && !clock) return "-" + timeLabel(-time);
  const part = (time % scale + scale) % scale, whole = (time - part) / scale;
  const fraction = String(scale + part).replace(/^1/, ".").replace(/\.?0*$/, "");
  if (!clock) return whole + fraction;
  const [, date, timeOfDay] = new Date(Number(whole) * 1000).toISOString().match(/(.*)T(.{8})/);
  return (clock === "date-time" ? date + " " : "") + timeOfDay + fraction;
}

const durationLabel = (duration, clock) => duration.digits + (clock ? " s" : "");

// sum shows how a push's duration comes about.
function sum({time, duration}, clock) {
  const end = timeLabel(exact(time), clock), start = timeLabel(exact(time) - exact(duration), clock);
  const date = clock === "date-time" ? end.slice(0, end.indexOf(" ") + 1) : "";
  return `${end} - ${start.startsWith(date) ? start.slice(date.length) : start} = ${durationLabel(duration, clock)}`;
}
