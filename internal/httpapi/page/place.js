// This file shows where in the log a problem is.
// It gives showPlace.

// rangeOf returns a problem's place in a text whose line ends are plain: the bytes that it names, or else its line.
function rangeOf({place, line}, original) {
  if (place) {
    // The API counts from after any byte order mark.
    const markLength = original.startsWith(byteOrderMark) ? 1 : 0;
    const bytes = new TextEncoder().encode(original.slice(markLength));
    const indexOf = (offset) => markLength + withPlainLineEnds(new TextDecoder().decode(bytes.slice(0, offset))).length;
    return [indexOf(place.offset), indexOf(place.offset + place.length)];
  }
  const lines = withPlainLineEnds(original).split("\n", line);
  const to = lines.join("\n").length;
  return [to - lines.at(-1).length, to];
}

async function showPlace(problem) {
  const original = tab.text || decoded(await bytesOf(logBlob()));
  $("excerpt").hidden = false;
  if (original) {
    markRange(withPlainLineEnds(original), ...rangeOf(problem, original));
  } else {
    $("excerpt").textContent = `The file is zipped or not UTF-8, so open it at line ${problem.line} in an editor.`;
  }
}

// markRange marks a range in the excerpt and in the box. It leaves the page where it is, beside the explanation.
function markRange(text, from, to) {
  const around = 40;
  const longest = 300;
  const lineStart = text.slice(0, from).lastIndexOf("\n") + 1;
  const before = text.slice(Math.max(lineStart, from - around), from);
  const after = text.slice(to, to + around).split("\n")[0];
  $("excerpt").replaceChildren(
    before,
    element("mark", {}, text.slice(from, Math.min(to, from + longest)) || "▾"),
    after,
  );
  $("problem").scrollIntoView({block: "nearest"});
  const box = $("log");
  if (box.readOnly) {
    return;
  }
  const style = getComputedStyle(box);
  const ruler = element("canvas").getContext("2d");
  ruler.font = style.font;
  box.focus({preventScroll: true});
  box.setSelectionRange(from, to);
  box.scrollTop = (text.slice(0, from).split("\n").length - 0.5) * parseFloat(style.lineHeight) - box.clientHeight / 2;
  box.scrollLeft = ruler.measureText(text.slice(lineStart, from)).width - box.clientWidth / 3;
}
