// A figure by turn. Its lines stretch with the page, so nothing is redrawn on a resize.
class Chart {
  constructor(parent, title, goTo) {
    this.key = element("small");
    this.scale = span("scale");
    this.lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.lines.setAttribute("preserveAspectRatio", "none");
    this.lines.setAttribute("viewBox", "0 0 1000 1000");
    this.cursor = span("cursor");
    this.ends = span("ends");
    this.area = element("div", [this.scale, this.lines, this.cursor, this.ends], { className: "chart" });
    byId(parent).append(element("section", [element("h3", [title, this.key]), this.area], { className: "card" }));
    this.area.addEventListener("click", (event) => { goTo(this.turnAt(event)); this.showValues(event); });
    this.area.addEventListener("pointermove", (event) => this.showValues(event));
    this.area.addEventListener("pointerleave", ({ pointerType }) => { byId("values").hidden ||= pointerType === "mouse"; });
  }

  // Each series is {name, colour, values, bold}, with a value or undefined for each turn from the first.
  draw(first, series, keyed = false) {
    Object.assign(this, { first, series, steps: Math.max(series[0].values.length - 1, 1) });
    let [low, high] = [0, 0];
    for (const { values } of series) {
      for (const value of values) [low, high] = [Math.min(low, value ?? 0), Math.max(high, value ?? 0)];
    }
    const rough = (high - low || 3) / 3;
    const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
    [low, high] = [Math.floor(low / step) * step, Math.max(Math.ceil(high / step), 1) * step];
    const ticks = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, n) => high - n * step);
    this.scale.replaceChildren(...ticks.map((tick) => span("", element("b", [+tick.toPrecision(6)]))));
    this.ends.replaceChildren(span("", first), span("", first + series[0].values.length - 1));
    this.key.replaceChildren(...keyed ? series.map(({ name, colour }) => span("", swatch(colour), name)) : []);
    this.lines.replaceChildren(...series.toReversed().map(({ colour, values, bold }) => {
      const points = values.flatMap((value, n) => (
        value === undefined ? [] : `${Math.round((1e4 * n) / this.steps) / 10},${Math.round((1000 * (high - value)) / (high - low))}`
      ));
      const line = document.createElementNS(this.lines.namespaceURI, "polyline");
      line.setAttribute("points", [points[0], ...points].join(" ")); // a lone point shows as a dot
      Object.assign(line.style, { stroke: colour, strokeWidth: bold ? 2.6 : 1.4 });
      return line;
    }));
  }

  mark(turn) { this.cursor.style.left = `${(100 * (turn - this.first)) / this.steps}%`; }

  turnAt({ clientX }) {
    const { left, width } = this.area.getBoundingClientRect();
    return this.first + Math.round(clamp((clientX - left) / width, 0, 1) * this.steps);
  }

  // The greatest first, and wholly inside the window.
  showValues(event) {
    const turn = this.turnAt(event);
    const rows = this.series.map((each) => ({ ...each, value: each.values[turn - this.first] }))
      .filter(({ value }) => value !== undefined).sort((a, b) => b.value - a.value);
    const tip = Object.assign(byId("values"), { hidden: false });
    tip.replaceChildren(element("b", [`Turn ${turn}`]), element("div", rows.map(
      ({ name, colour, value }) => element("p", [span("", swatch(colour), name), number(value, 1)]),
    ), {}, { columnCount: Math.ceil(rows.length / 14) || 1 }));
    const { clientWidth, clientHeight } = document.documentElement;
    const beside = event.clientX + (event.clientX > clientWidth / 2 ? -tip.offsetWidth - 14 : 14);
    tip.style.left = `${clamp(beside, 0, clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${clamp(event.clientY - tip.offsetHeight / 2, 0, clientHeight - tip.offsetHeight)}px`;
  }
}

const EFFORT_CHARTS = {
  Calls: [
    ["turn", "#5cb3ff", ({ effort }) => effort?.turn ?? 0],
    ["order", "#ff9152", ({ effort }) => effort?.action ?? 0],
    ["read", "#5fe0b0", ({ effort }) => effort?.query ?? 0],
  ],
  "Kilobytes of replies": [["kB", "#b48cff", ({ effort }) => (effort?.bytes ?? 0) / 1000]],
  "Seconds in the server": [["with rivals' turns", "#4fdcec", ({ effort }) => (effort?.ms ?? 0) / 1000]],
  "% of plots in sight": [
    ["not looked at", "#ff9152", ({ gap }) => gap && gap.unlooked * 100],
    ["not shown", "#5cb3ff", ({ gap }) => gap && gap.unshown * 100],
    ["never shown", "#ff7ab8", ({ gap }) => gap && gap.never_shown * 100],
  ],
};

class Charts {
  constructor(goTo) {
    Object.assign(this, { goTo, byTitle: new Map() });
    addEventListener("scroll", () => { byId("values").hidden = true; });
  }

  chart(parent, title) {
    if (!this.byTitle.has(title)) this.byTitle.set(title, new Chart(parent, title, this.goTo));
    return this.byTitle.get(title);
  }

  draw(story) {
    fill("key", story.civs.map((name) => span("", swatch(story.colourOf(name)), name)));
    const rows = story.civs.map((name) => story.all.map(({ civs }) => civs?.find((civ) => civ[1] === name)));
    Object.values(story.head.figures).forEach((title, figure) => {
      this.chart("figures", title).draw(story.first, story.civs.map((name, n) => (
        { name, colour: story.colourOf(name), bold: !n, values: rows[n].map((row) => row?.[SCORE + figure]) }
      )));
    });
    for (const [title, lines] of Object.entries(EFFORT_CHARTS)) {
      const series = lines.map(([name, colour, value]) => ({ name, colour, values: story.all.map(value) }));
      this.chart("effort", title).draw(story.first, series, lines.length > 1);
    }
  }

  mark(turn) { for (const chart of this.byTitle.values()) chart.mark(turn); }
}
