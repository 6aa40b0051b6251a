// This file reads and writes the API's values. A number is {digits}, since a float would
// round it, and a name is a string.
// It gives parseExactly, same, approximate, plural, label, groupLabel, exact, timeLabel, durationLabel, sum,
// measureName.

// parseExactly is JSON.parse, but for numbers.
function parseExactly(json) {
  const stringOrNumber = /"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g;
  return JSON.parse(json.replace(stringOrNumber, (token) => (token[0] === '"' ? token : `{"digits":"${token}"}`)));
}

// same tells a number from a name that looks like it.
function same(a, b) {
  return a.digits ? a.digits === b.digits : a === b;
}

function approximate(number) {
  return Number(number.digits);
}

// plural writes a number as logs and the API do, with no mark between the thousands.
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// label shows a value as it is, but for the characters that would not show.
function label(value) {
  if (value.digits) {
    return value.digits;
  }
  const withSpaces = value.replace(/^ +| +$/g, (spaces) => "␣".repeat(spaces.length));
  return withSpaces.replace(/[\p{Cc}\p{Bidi_Control}\u200b\ufeff]/gu, signFor);
}

function signFor(invisible) {
  const hex = invisible.codePointAt(0).toString(16).toUpperCase();
  return {"\n": "⏎", "\t": "⇥"}[invisible] ?? `‹U+${hex.padStart(4, "0")}›`;
}

function groupLabel(group) {
  return Object.values(group)
    .map((value) => label(value) || "(none)")
    .join(", ");
}

// An exact time is a count of the smallest step that the API keeps.
const scale = 10n ** 18n;

function exact({digits}) {
  const [whole, fraction = ""] = digits.split(".");
  return BigInt(whole + fraction.padEnd(18, "0"));
}

const secondsInDay = 86400;

function decimal(time) {
  if (time < 0n) {
    return "-" + decimal(-time);
  }
  const fraction = String(scale + (time % scale))
    .replace(/^1/, ".")
    .replace(/\.?0*$/, "");
  return time / scale + fraction;
}

// clockReading splits an exact time into its day and its time of day. A log without dates counts its days from 1.
function clockReading(time, clock) {
  const fraction = ((time % scale) + scale) % scale;
  const seconds = Number((time - fraction) / scale);
  const [, date, timeOfDay] = new Date(seconds * 1000).toISOString().match(/(.*)T(.{8})/);
  const day = clock === "date-time" ? date : `day ${Math.floor(seconds / secondsInDay) + 1}`;
  return {day, timeOfDay: timeOfDay + decimal(fraction).slice(1)};
}

// timeLabel writes an exact time as the kind of clock reading that the log had, if any.
function timeLabel(time, {clock, hasZones}, showsDay = false) {
  if (!clock) {
    return decimal(time);
  }
  const {day, timeOfDay} = clockReading(time, clock);
  const isFirstDay = day === "day 1";
  return [(showsDay || !isFirstDay) && day, timeOfDay, hasZones && "UTC"].filter(Boolean).join(" ");
}

function durationLabel(duration, clock) {
  return duration.digits + (clock ? " s" : "");
}

// span returns the exact times at which a push begins and ends. Its own time is that of its press.
function span(push, {measure}) {
  const press = exact(push.time);
  const duration = exact(push.duration);
  return measure === measures.hold ? [press, press + duration] : [press - duration, press];
}

// sum shows how a push's duration comes about.
function sum(push, result) {
  const {clock} = result;
  if (!push.time) {
    return durationLabel(push.duration, clock);
  }
  const [start, end] = span(push, result);
  const spansDays = clock && clockReading(start, clock).day !== clockReading(end, clock).day;
  const from = clock && !spansDays ? clockReading(start, clock).timeOfDay : timeLabel(start, result, true);
  const days = clock ? Math.floor(approximate(push.duration) / secondsInDay) : 0;
  const inDays = days > 0 ? ` (${plural(days, "day")} and ${clockReading(end - start).timeOfDay})` : "";
  return `${timeLabel(end, result, spansDays)} - ${from} = ${durationLabel(push.duration, clock)}${inDays}`;
}

// measureName is the title of an axis or a column of durations.
function measureName({measure, clock}) {
  return measure.name + (clock ? " (s)" : "");
}
