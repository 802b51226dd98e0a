const MARGIN = { l: 44, r: 8, t: 6, b: 22 };
const RANGE = [data.first - 0.5, data.last + 0.5];

// Plotly reads some tags in a name.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function series(name, colour, byTurn, value, more = {}) {
  return {
    name, x: Object.keys(byTurn).map(Number), y: Object.values(byTurn).map(value),
    mode: Object.keys(byTurn).length > 1 ? "lines" : "markers",
    line: { color: colour, width: 1.5 }, marker: { color: colour }, ...more,
  };
}

function addChart(parent, title, traces, goTo, keyed = false) {
  const plot = element("div");
  const key = keyed ? traces.map((trace) => element("small", [swatch(trace.marker.color), trace.name])) : [];
  byId(parent).append(element("section", [
    element("h3", [title, ...key]),
    element("div", [plot, element("span", [], { className: "cursor" })], { className: "chart" }),
  ], { className: "card" }));
  const axis = { gridcolor: "#2a3444", zerolinecolor: "#3a465a", fixedrange: true, automargin: false };
  Plotly.newPlot(plot, traces.map((trace) => ({ ...trace, name: plain(trace.name) })), {
    margin: MARGIN, showlegend: false, barmode: "stack", bargap: 0, hovermode: "x unified",
    paper_bgcolor: "#171e29", plot_bgcolor: "#171e29", font: { color: "#97a3b6", size: 11 },
    xaxis: { ...axis, range: RANGE, dtick: data.last - data.first < 8 ? 1 : undefined, showgrid: false, zeroline: false },
    yaxis: { ...axis, rangemode: "tozero", hoverformat: ",.1~f" },
  }, { displayModeBar: false, responsive: true });
  plot.on("plotly_click", ({ points }) => goTo(points[0].x));
}

function drawCharts(goTo) {
  byId("key").append(...data.civs.map(({ name }) => element("span", [swatch(colourOf(name)), name])));
  for (const [figure, title] of Object.entries(data.figures)) {
    const traces = data.civs.map((civ) => series(civ.name, colourOf(civ.name), civ.turns, (row) => row[figure]));
    if (traces.length) traces[0].line.width = 3;
    addChart("figures", title, traces.reverse(), goTo);
  }
  const bars = (name, colour, value) => series(name, colour, data.calls, value, { type: "bar" });
  const categories = Object.entries({ turn: "#5cb3ff", action: "#ff9152", query: "#5fe0b0" });
  addChart("effort", "Calls", categories.map(([name, colour]) => bars(name, colour, (row) => row[name] ?? 0)), goTo, true);
  addChart("effort", "Kilobytes of replies", [bars("kB", "#b48cff", (row) => row.bytes / 1000)], goTo);
  addChart("effort", "Seconds in the server, rivals' turns included", [bars("s", "#4fdcec", (row) => row.ms / 1000)], goTo);
  const gaps = [["not looked at", "#ff9152", "unlooked"], ["not shown", "#5cb3ff", "unshown"], ["never shown", "#ff7ab8", "never_shown"]];
  addChart("effort", "% of plots in sight", gaps.map(
    ([name, colour, field]) => series(name, colour, data.map?.sight ?? {}, (row) => row[field] * 100),
  ), goTo, true);
}

// The cursors lie over the charts, since redrawing those would slow the slider.
function moveCursors(turn) {
  const share = (turn - RANGE[0]) / (RANGE[1] - RANGE[0]);
  for (const cursor of document.querySelectorAll(".cursor")) {
    cursor.style.left = `calc(${MARGIN.l}px + (100% - ${MARGIN.l + MARGIN.r}px) * ${share})`;
  }
}
