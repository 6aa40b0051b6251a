// This file draws bars. Each is {at, size, kind, name, caption}: its place among a number
// of slots, its height, its style, and the texts below and above it.
// It gives charts, drawChart.

// charts holds each by its element, so that it can be drawn again at another width.
const charts = new Map();

function drawChart(svg, bars, slots, options) {
  const chart = new Chart(svg, bars, slots, options);
  charts.set(svg, chart);
  chart.draw();
  return chart;
}

// roundBelow returns the largest of 1, 2, 5, 10, 20 and so on that is at most size, as text.
function roundBelow(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  const tick = power * ([5, 2].find((step) => step * power <= size) ?? 1);
  return tick.toLocaleString("en", {useGrouping: false, maximumSignificantDigits: 1});
}

class Chart {
  // These are in pixels. The top has room for the axis's title, a caption and the leader's mark.
  // The bottom has room for a name and a title.
  static top = 52;
  static bottom = 38;
  static character = 7.5;

  // titles are those of the axes. ends are the texts for the first and the last slot, where names do not fit.
  constructor(svg, bars, slots, {titles, ends, onPick}) {
    Object.assign(this, {svg, bars, slots, titles, ends});
    // In a crowd, the bar that is seen under the pointer need not be the nearest.
    svg.onclick = ({target, clientX}) =>
      onPick(Number(target.dataset.index ?? this.nearest(clientX - svg.getBoundingClientRect().left)));
  }

  add(tag, className, attributes, text = "") {
    const shape = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries({class: className, ...attributes})) {
      shape.setAttribute(name, value);
    }
    shape.textContent = text;
    return this.svg.appendChild(shape);
  }

  draw() {
    const {width, height} = this.svg.getBoundingClientRect();
    if (height === 0) {
      return; // The chart is hidden.
    }
    this.tallest = this.bars.reduce((most, bar) => (bar.kind === "break" ? most : Math.max(most, bar.size)), 0) || 1;
    this.tick = roundBelow(this.tallest);
    this.left = this.tick.length * Chart.character + 8;
    this.right = width;
    this.floor = height - Chart.bottom;
    this.slot = (width - this.left) / this.slots;
    // A break would flatten all the others, so it runs off the scale.
    this.tops = this.bars.map((bar) =>
      bar.kind === "break" ? Chart.top - 14 : Math.min(this.heightOf(bar.size), this.floor - 1),
    );

    this.svg.replaceChildren();
    this.cursor = this.add("rect", "cursor", {
      y: 18,
      height: this.floor,
      width: Math.max(this.slot, 5),
      rx: 3,
      visibility: "hidden",
    });
    this.drawAxes();
    // The marked bars go on last and never get thin, so that a crowd can't hide them.
    this.drawBars("", 1);
    this.drawBars("break", 2);
    this.drawBars("tie", 2);
    this.drawBars("longest", 3);
    this.drawTexts(this.floor + 15);
    this.mark = this.add("path", "leader", {d: "M0 0l-6 -10h12z", visibility: "hidden"});
    if (this.selected) {
      this.select(...this.selected);
    }
  }

  heightOf(size) {
    return this.floor - (size / this.tallest) * (this.floor - Chart.top);
  }

  drawAxes() {
    const {left, right, floor} = this;
    this.add("text", "start y-title", {x: 0, y: 12}, this.titles.y);
    this.add("text", "x-title", {x: (left + right) / 2, y: floor + 34}, this.titles.x);
    this.add("line", "axis", {x1: left, x2: left, y1: 20, y2: floor});
    for (const tick of ["0", this.tick]) {
      const y = this.heightOf(Number(tick));
      this.add("line", "axis", {x1: left - 4, x2: right, y1: y, y2: y});
      this.add("text", "end tick", {x: left - 6, y: y + 4}, tick);
    }
    this.add("line", "level", {x1: left, x2: right, y1: Chart.top, y2: Chart.top});
  }

  drawBars(kind, thinnest) {
    const width = Math.max(thinnest, Math.min(this.slot * 0.75, 64));
    for (const [i, bar] of this.bars.entries()) {
      if (bar.kind !== kind) {
        continue;
      }
      this.add("rect", `bar ${kind}`, {
        "data-index": i,
        x: this.centre(i, width) - width / 2,
        y: this.tops[i],
        width,
        height: this.floor - this.tops[i],
      });
    }
  }

  drawTexts(baseline) {
    const room = Math.floor(this.slot / Chart.character);
    const captionsFit = this.bars.every((bar) => bar.caption.length < room);
    const namesFit = room >= 4 || this.bars.every((bar) => [...bar.name].length <= room);
    const segmenter = new Intl.Segmenter();
    this.markGap = captionsFit ? 20 : 4;
    for (const [i, bar] of this.bars.entries()) {
      if (captionsFit) {
        this.add("text", "", {x: this.centre(i), y: this.tops[i] - 5}, bar.caption);
      }
      if (!namesFit) {
        continue;
      }
      const characters = [...segmenter.segment(bar.name)].map(({segment}) => segment);
      const name = characters.length <= room ? bar.name : characters.slice(0, room - 1).join("") + "…";
      this.add("text", "", {x: this.centre(i), y: baseline}, name);
    }
    if (!namesFit) {
      this.add("text", "start", {x: this.left, y: baseline}, this.ends[0]);
      this.add("text", "end", {x: this.right, y: baseline}, this.ends[1]);
    }
  }

  // centre is a bar's middle, moved in from the edge if something of a size would stick out.
  centre(i, size = 0) {
    const middle = this.left + (this.bars[i].at + 0.5) * this.slot;
    return Math.max(this.left + size / 2, Math.min(middle, this.right - size / 2));
  }

  nearest(x) {
    return this.bars.reduce(
      (best, _, i) => (Math.abs(this.centre(i) - x) < Math.abs(this.centre(best) - x) ? i : best),
      0,
    );
  }

  // select puts the cursor on a bar, and marks the one that leads by then, if any.
  select(i, lead) {
    const size = Math.max(this.slot, 5);
    this.selected = [i, lead];
    this.cursor.setAttribute("x", this.centre(i, size) - size / 2);
    this.cursor.setAttribute("visibility", "visible");
    this.mark.setAttribute("visibility", lead >= 0 ? "visible" : "hidden");
    if (lead >= 0) {
      this.mark.setAttribute("transform", `translate(${this.centre(lead, 12)} ${this.tops[lead] - this.markGap})`);
    }
  }
}
