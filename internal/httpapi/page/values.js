// Reads and writes the API's values. A number is {digits}, since a float would
// round it, and a name is a string.

const parseExactly = (json) => JSON.parse(json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g, (token) => token[0] === '"' ? token : `{"digits":"${token}"}`));

const same = (a, b) => typeof a === "string" || typeof b === "string" ? a === b : a.digits === b.digits;
const approximate = (number) => Number(number.digits);
const fromInteger = (integer) => ({digits: String(integer)});

// Numbers are written as logs and the API write them, with no mark between the thousands.
const plural = (count, one, many = one + "s") => `${count} ${count === 1 ? one : many}`;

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

const secondsInDay = 86400;

function decimal(time) {
  if (time < 0n) return "-" + decimal(-time);
  const fraction = String(scale + time % scale).replace(/^1/, ".").replace(/\.?0*$/, "");
  return time / scale + fraction;
}

// clockReading parts an exact time into its day and its time of day. A log without dates counts its days from 1.
function clockReading(time, clock) {
  const fraction = (time % scale + scale) % scale;
  const seconds = Number((time - fraction) / scale);
  const [, date, timeOfDay] = new Date(seconds * 1000).toISOString().match(/(.*)T(.{8})/);
  const day = clock === "date-time" ? date : `day ${Math.floor(seconds / secondsInDay) + 1}`;
  return {day, timeOfDay: timeOfDay + decimal(fraction).slice(1)};
}

// timeLabel writes an exact time as the kind of clock reading that the log had, if any.
function timeLabel(time, {clock, hasZones}, showsDay = false) {
  if (!clock) return decimal(time);
  const {day, timeOfDay} = clockReading(time, clock);
  const isFirstDay = day === "day 1";
  return [(showsDay || !isFirstDay) && day, timeOfDay, hasZones && "UTC"].filter(Boolean).join(" ");
}

const durationLabel = (duration, clock) => duration.digits + (clock ? " s" : "");

// span returns the exact times at which a push begins and ends. Its own time is that of its press.
function span(push, {isHold}) {
  const press = exact(push.time);
  const duration = exact(push.duration);
  return isHold ? [press, press + duration] : [press - duration, press];
}

// sum shows how a push's duration comes about.
function sum(push, result) {
  const {clock} = result;
  const [start, end] = span(push, result);
  const spansDays = clock && clockReading(start, clock).day !== clockReading(end, clock).day;
  const from = clock && !spansDays ? clockReading(start, clock).timeOfDay : timeLabel(start, result, true);
  const days = clock ? Math.floor(approximate(push.duration) / secondsInDay) : 0;
  const inDays = days > 0 ? ` (${plural(days, "day")} and ${clockReading(end - start).timeOfDay})` : "";
  return `${timeLabel(end, result, spansDays)} - ${from} = ${durationLabel(push.duration, clock)}${inDays}`;
}

// measureName is the title of an axis or a column of durations.
const measureName = ({isHold, clock}) => (isHold ? "hold, from press to release" : "gap before the press") + (clock ? " (s)" : "");
