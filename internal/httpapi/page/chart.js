// Draws the steps that the API returned. It is joined with page.js into one module.

// A number arrives as {digits}, so that none is lost; a name is a string.
const label = (value) => value.digits ?? (/^[^\s\p{C}]+$/u.test(value) ? value : JSON.stringify(value));
const same = (a, b) => label(a) === label(b);

// leads returns, for each step, the index of the push that leads after it. It
// decides nothing: the API names the leader, and this finds that button's bar.
function leads(steps) {
  const padded = ({digits}) => {
    const [whole, fraction = ""] = digits.split(".");
    return whole.padStart(19, "0") + fraction.padEnd(18, "0");
  };
  let lead = 0;
  return steps.map((step, i) => {
    const overtakes = !same(step.leader, steps[lead].button) || padded(step.duration) > padded(steps[lead].duration);
    return lead = overtakes ? i : lead;
  });
}

class Timeline {
  static top = 34; // room for a duration and the leader's mark
  static bottom = 20; // room for a button's name

  constructor(svg, result) {
    Object.assign(this, {svg, result, leads: leads(result.steps)});
    this.draw();
  }

  isTie(i) {
    return i !== Number(this.result.position.digits) && same(this.result.steps[i].duration, this.result.duration);
  }

  add(tag, className, attributes, text = "") {
    const element = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries({class: className, ...attributes})) element.setAttribute(name, value);
    element.textContent = text;
    return this.svg.appendChild(element);
  }

  draw() {
    const {steps, position, duration} = this.result;
    const {width, height} = this.svg.getBoundingClientRect();
    const floor = height - Timeline.bottom;
    const scale = (floor - Timeline.top) / (Number(duration.digits) || 1);
    this.slot = width / steps.length;
    this.tops = steps.map((step) => floor - Math.max(1, Number(step.duration.digits) * scale));
    this.svg.replaceChildren();

    this.cursor = this.add("rect", "cursor", {height, width: Math.max(this.slot, 5), rx: 3});
    this.add("line", "level", {x2: width, y1: Timeline.top, y2: Timeline.top});
    const bar = (i, kind, least) => {
      const thickness = Math.max(least, Math.min(this.slot * 0.75, 64));
      this.add("rect", `bar ${kind}`, {x: this.centre(i, thickness) - thickness / 2, y: this.tops[i], width: thickness, height: floor - this.tops[i]});
    };
    // The marked bars go on last and never get thin, so that a crowd can't hide them.
    const winner = Number(position.digits);
    steps.forEach((_, i) => i === winner || this.isTie(i) || bar(i, "", 1));
    this.veil = this.add("rect", "veil", {width, y: Timeline.top + 1, height: floor - Timeline.top});
    steps.forEach((_, i) => this.isTie(i) && bar(i, "tie", 2));
    bar(winner, "longest", 3);

    const room = Math.floor(this.slot / 7.5);
    const fitted = (text) => [...text].length <= room ? text : [...text].slice(0, room - 1).join("") + "…";
    const durationsFit = steps.every((step) => step.duration.digits.length < room);
    steps.forEach((step, i) => {
      const name = label(step.button), x = this.centre(i);
      if (room >= 4 || name.length <= room) this.add("text", "", {x, y: height - 5}, fitted(name));
      if (durationsFit) this.add("text", "", {x, y: this.tops[i] - 5}, step.duration.digits);
    });
    this.markGap = durationsFit ? 20 : 4;
    this.mark = this.add("path", "leader", {d: "M0 0l-6 -10h12z"});
  }

  // centre is a bar's middle, moved in from the edge if something of a size would stick out.
  centre(i, size = 0) {
    return Math.max(size / 2, Math.min((i + 0.5) * this.slot, this.slot * this.tops.length - size / 2));
  }

  indexAt(clientX) {
    return Math.floor((clientX - this.svg.getBoundingClientRect().left) / this.slot);
  }

  select(i) {
    const lead = this.leads[i], size = Math.max(this.slot, 5);
    this.cursor.setAttribute("x", this.centre(i, size) - size / 2);
    this.veil.setAttribute("x", (i + 1) * this.slot);
    this.mark.setAttribute("transform", `translate(${this.centre(lead, 12)} ${this.tops[lead] - this.markGap})`);
  }
}
