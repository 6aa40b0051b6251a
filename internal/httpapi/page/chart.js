// Draws bars. Each is {at, size, kind, name, caption}: its place among a number
// of slots, its height, its style, and the texts below and above it.

const charts = new Map(); // by their elements

function drawChart(svg, bars, slots, options) {
  charts.set(svg, new Chart(svg, bars, slots, options)).get(svg).draw();
  return charts.get(svg);
}

class Chart {
  static top = 34; // room for a caption and the leader's mark
  static bottom = 20; // room for a name

  // ends are the texts for the first and the last slot, where names do not fit.
  constructor(svg, bars, slots, {ends, onPick}) {
    Object.assign(this, {svg, bars, slots, ends});
    svg.onclick = (event) => onPick(this.nearest(event.clientX - svg.getBoundingClientRect().left));
  }

  add(tag, className, attributes, text = "") {
    const shape = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries({class: className, ...attributes})) shape.setAttribute(name, value);
    shape.textContent = text;
    return this.svg.appendChild(shape);
  }

  draw() {
    const {bars} = this, {width, height} = this.svg.getBoundingClientRect(), floor = height - Chart.bottom;
    if (height === 0) return; // it is hidden
    const tallest = bars.reduce((most, bar) => bar.kind === "break" ? most : Math.max(most, bar.size), 0);
    this.width = width;
    this.slot = width / this.slots;
    // A break would flatten all the others, so it runs off the scale.
    this.tops = bars.map((bar) => bar.kind === "break" ? Chart.top - 14 : floor - Math.max(1, bar.size / (tallest || 1) * (floor - Chart.top)));
    this.svg.replaceChildren();

    this.cursor = this.add("rect", "cursor", {height, width: Math.max(this.slot, 5), rx: 3, visibility: "hidden"});
    this.add("line", "level", {x2: width, y1: Chart.top, y2: Chart.top});
    const drawAll = (kind, thinnest) => bars.forEach((bar, i) => {
      const thickness = Math.max(thinnest, Math.min(this.slot * 0.75, 64));
      if (bar.kind === kind) this.add("rect", `bar ${kind}`, {x: this.centre(i, thickness) - thickness / 2, y: this.tops[i], width: thickness, height: floor - this.tops[i]});
    });
    // The marked bars go on last and never get thin, so that a crowd can't hide them.
    drawAll("", 1);
    drawAll("break", 2);
    this.veil = this.add("rect", "veil", {x: width, width, y: Chart.top + 1, height: floor - Chart.top});
    drawAll("tie", 2);
    drawAll("longest", 3);
    this.drawTexts(height - 5);
    this.mark = this.add("path", "leader", {d: "M0 0l-6 -10h12z", visibility: "hidden"});
    if (this.selected) this.select(...this.selected);
  }

  drawTexts(baseline) {
    const room = Math.floor(this.slot / 7.5), segmenter = new Intl.Segmenter();
    const captionsFit = this.bars.every((bar) => bar.caption.length < room);
    this.markGap = captionsFit ? 20 : 4;
    for (const [i, bar] of room > 0 ? this.bars.entries() : []) {
      const characters = [...segmenter.segment(bar.name)].map(({segment}) => segment), x = this.centre(i);
      if (characters.length <= room) this.add("text", "", {x, y: baseline}, bar.name);
      else if (room >= 4) this.add("text", "", {x, y: baseline}, characters.slice(0, room - 1).join("") + "…");
      if (captionsFit) this.add("text", "", {x, y: this.tops[i] - 5}, bar.caption);
    }
    if (room === 0 && this.ends) {
      this.add("text", "start", {x: 0, y: baseline}, this.ends[0]);
      this.add("text", "end", {x: this.width, y: baseline}, this.ends[1]);
    }
  }

  // centre is a bar's middle, moved in from the edge if something of a size would stick out.
  centre(i, size = 0) {
    return Math.max(size / 2, Math.min((this.bars[i].at + 0.5) * this.slot, this.width - size / 2));
  }

  nearest(x) {
    return this.bars.reduce((best, _, i) => Math.abs(this.centre(i) - x) < Math.abs(this.centre(best) - x) ? i : best, 0);
  }

  // select puts the cursor on a bar. Given the bar that leads by then, it marks that and veils the later ones.
  select(i, lead) {
    const size = Math.max(this.slot, 5);
    this.selected = [i, lead];
    this.cursor.setAttribute("x", this.centre(i, size) - size / 2);
    this.cursor.setAttribute("visibility", "visible");
    this.mark.setAttribute("visibility", lead >= 0 ? "visible" : "hidden");
    if (lead !== undefined) this.veil.setAttribute("x", (this.bars[i].at + 1) * this.slot);
    if (lead >= 0) this.mark.setAttribute("transform", `translate(${this.centre(lead, 12)} ${this.tops[lead] - this.markGap})`);
  }
}
