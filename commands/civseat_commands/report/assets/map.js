const TERRAIN_COLOURS = new Map(Object.entries({
  ocean: "#1b3a5c", coast: "#2c5f88", lakes: "#2c5f88", lake: "#2c5f88", grassland: "#4f7f48",
  grass: "#4f7f48", plains: "#80854a", desert: "#b3a374", tundra: "#7b8079", snow: "#c9d2d8",
  mountain: "#5d5a5c",
}));
// Hues that no terrain has.
const HEAT_COLOURS = ["#8a5cf699", "#b04cf0b4", "#e04ce0cc", "#ff8ae0e0", "#ffe0f6f0"];
const ROOT3 = Math.sqrt(3);
// Of a hex with a point at the top. Side n runs from corner n to the next, and side 0 faces east.
const CORNERS = [0, 1, 2, 3, 4, 5, 6].map((n) => [
  Math.cos(((2 * n - 1) * Math.PI) / 6), Math.sin(((2 * n - 1) * Math.PI) / 6),
]);

// How often each plot was shown, in one type of attention.
class Tally {
  constructor(byTurn, size) {
    this.byTurn = byTurn;
    this.sum = new Int32Array(size);
    this.upTo = data.first - 1;
  }

  count(into, turn, step) {
    for (const plot of this.byTurn[turn] ?? []) into[plot] += step;
  }

  addSoFar(into, turn) {
    while (this.upTo < turn) this.count(this.sum, ++this.upTo, 1);
    while (this.upTo > turn) this.count(this.sum, this.upTo--, -1);
    this.sum.forEach((times, plot) => { into[plot] += times; });
  }
}

class HexMap {
  constructor(canvas, map) {
    Object.assign(this, map, { canvas, pen: canvas.getContext("2d", { alpha: false }) });
    this.size = map.width * map.height;
    this.looks = map.looks.map(([terrain, features, owner]) => {
      const words = [terrain, ...features].join(", ");
      const peak = /mountain/i.test(words);
      const colour = TERRAIN_COLOURS.get(peak ? "mountain" : terrain.toLowerCase()) ?? "#8a7a9a";
      return { words, owner, colour, peak, hill: /hill/i.test(words), trees: /forest|jungle/i.test(words) };
    });
    this.tallies = new Map(
      Object.entries(map.attention).map(([type, byTurn]) => [type, new Tally(byTurn, this.size)]),
    );
    this.explored = [...this.knownAt(data.last).keys()];
  }

  knownAt(turn) {
    const known = new Map();
    for (let each = data.first; each <= turn; each++) {
      for (const [plot, look] of this.changes[each] ?? []) known.set(plot, this.looks[look]);
    }
    return known;
  }

  xy(plot) { return [plot % this.width, Math.floor(plot / this.width)]; }

  plotOf({ x, y }) { return y * this.width + x; }

  // In hex radii.
  place(plot) {
    const [x, y] = this.xy(plot);
    return [ROOT3 * (x + (y % 2) / 2), 1.5 * (this.yGrowsNorth ? -y : y)];
  }

  neighbour(plot, side) {
    const [x, y] = this.xy(plot);
    const down = [0, 1, 1, 0, -1, -1][side];
    const east = x + [1, 0, -1, -1, -1, 0][side] + (down ? y % 2 : 0);
    if (east < 0 || east >= this.width) return -1;
    return this.plotOf({ x: east, y: y + (this.yGrowsNorth ? -down : down) });
  }

  // Frames the whole world, or all that the seat will have explored, so that scrubbing holds still.
  fit(world) {
    const { canvas } = this;
    this.pixel = window.devicePixelRatio;
    canvas.width = canvas.clientWidth * this.pixel;
    canvas.height = canvas.clientHeight * this.pixel;
    const all = Array.from({ length: this.size }, (_, plot) => this.place(plot));
    const framed = world || !this.explored.length ? all : this.explored.map((plot) => all[plot]);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => framed.reduce(
      ([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity],
    ));
    this.radius = Math.min(canvas.width / (right - left + 4), canvas.height / (bottom - top + 4));
    this.centres = all.map(([x, y]) => [
      canvas.width / 2 + (x - (left + right) / 2) * this.radius,
      canvas.height / 2 + (y - (top + bottom) / 2) * this.radius,
    ]);
    this.stamps = new Map();
  }

  // Each kind of hex is painted once, and then copied.
  stamp(plot, kind, paint) {
    const half = Math.ceil(this.radius) + 1;
    if (!this.stamps.has(kind)) {
      const stamp = element("canvas", [], { width: 2 * half, height: 2 * half });
      const pen = stamp.getContext("2d");
      pen.setTransform(this.radius, 0, 0, this.radius, half, half);
      paint(pen);
      this.stamps.set(kind, stamp);
    }
    const [x, y] = this.centres[plot];
    this.pen.drawImage(this.stamps.get(kind), Math.round(x - half), Math.round(y - half));
  }

  draw(turn, { span, types, world }) {
    this.known = this.knownAt(turn);
    const sight = this.sight[recorded(turn)];
    this.units = sight?.units ?? [];
    this.towns = (this.cities[recorded(turn)] ?? []).filter(([plot]) => world || this.known.has(plot));
    this.heat = new Int32Array(this.size);
    for (const tally of types.map((type) => this.tallies.get(type))) {
      if (span === "turn") tally.count(this.heat, turn, 1);
      if (span === "all") tally.addSoFar(this.heat, turn);
    }
    this.hottest = this.heat.reduce((most, times) => Math.max(most, times), 0);
    this.pen.fillStyle = "#0a0e14";
    this.pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.drawLand(sight);
    this.drawHeat();
    this.drawBorders();
    this.drawPieces(sight);
  }

  drawLand(sight) {
    const visible = new Uint8Array(this.size).fill(sight ? 0 : 1);
    for (const [y, first, last] of sight?.visible ?? []) {
      visible.fill(1, this.plotOf({ x: first, y }), this.plotOf({ x: last, y }) + 1);
    }
    for (const [plot, look] of this.known) {
      this.stamp(plot, `${visible[plot]}${look.words}`, (pen) => {
        polygon(pen, look.colour, CORNERS);
        if (look.peak) polygon(pen, "#d5d5da", [[-0.55, 0.4], [0, -0.55], [0.55, 0.4]]);
        if (look.hill) polygon(pen, "#00000040", [[-0.6, 0.45], [-0.25, 0], [0.25, 0], [0.6, 0.45]]);
        for (const x of look.trees ? [-0.25, 0.25] : []) {
          polygon(pen, "#1f4a2a", [[x - 0.27, 0.25], [x, -0.5], [x + 0.27, 0.25]]);
        }
        if (!visible[plot]) polygon(pen, "#0a0e1480", CORNERS);
      });
    }
  }

  drawHeat() {
    const scale = (HEAT_COLOURS.length - 1) / Math.log(Math.max(this.hottest, 4));
    this.heat.forEach((times, plot) => {
      if (!times) return;
      const colour = HEAT_COLOURS[Math.round(Math.log(times) * scale)];
      this.stamp(plot, colour, (pen) => polygon(pen, colour, CORNERS.map(([x, y]) => [x * 0.72, y * 0.72])));
    });
  }

  drawBorders() {
    const { pen } = this;
    const borders = new Map();
    const inset = this.radius * 0.93;
    for (const [plot, { owner }] of this.known) {
      if (!owner) continue;
      if (!borders.has(owner)) borders.set(owner, new Path2D());
      const [x, y] = this.centres[plot];
      for (let side = 0; side < 6; side++) {
        if (this.known.get(this.neighbour(plot, side))?.owner === owner) continue;
        borders.get(owner).moveTo(x + CORNERS[side][0] * inset, y + CORNERS[side][1] * inset);
        borders.get(owner).lineTo(x + CORNERS[side + 1][0] * inset, y + CORNERS[side + 1][1] * inset);
      }
    }
    Object.assign(pen, { lineWidth: Math.max(1.5, this.radius / 7), lineCap: "round", lineJoin: "round" });
    for (const [owner, border] of borders) {
      pen.strokeStyle = colourOf(owner);
      pen.stroke(border);
    }
  }

  drawPieces(sight) {
    const { pen, radius, pixel } = this;
    const circle = (piece, size) => {
      pen.beginPath();
      pen.arc(...this.centres[this.plotOf(piece)], radius * size, 0, 2 * Math.PI);
    };
    Object.assign(pen, { lineWidth: 1.5 * pixel, strokeStyle: "#fff" });
    for (const [plot, pid] of this.towns) {
      const [x, y] = this.centres[plot];
      pen.fillStyle = colourOf(data.civs.find((civ) => civ.pid === pid)?.name ?? "");
      pen.fillRect(x - radius * 0.55, y - radius * 0.55, radius * 1.1, radius * 1.1);
      pen.strokeRect(x - radius * 0.55, y - radius * 0.55, radius * 1.1, radius * 1.1);
    }
    pen.strokeStyle = "#0a0e14";
    for (const unit of this.units) {
      pen.fillStyle = colourOf(unit.owner);
      circle(unit, 0.38);
      pen.fill();
      pen.stroke();
    }
    Object.assign(pen, { lineWidth: 2.5 * pixel, strokeStyle: "#ff3b3b" });
    for (const threat of unlooked(sight)) {
      circle(threat, 0.85);
      pen.stroke();
    }
    Object.assign(pen, {
      font: `600 ${11 * pixel}px system-ui, sans-serif`, textAlign: "center",
      lineWidth: 3 * pixel, strokeStyle: "#0a0e14", fillStyle: "#fff",
    });
    for (const [plot, , name, pop] of this.towns) {
      const [x, y] = this.centres[plot];
      const label = [`${name} ${pop}`, x, y - radius * 0.6 - 4 * pixel, 140 * pixel];
      pen.strokeText(...label);
      pen.fillText(...label);
    }
  }

  cityNames() { return this.towns.map(([, , name]) => name); }

  describe({ offsetX, offsetY }) {
    const away = ([x, y]) => Math.hypot(x - offsetX * this.pixel, y - offsetY * this.pixel);
    const plot = this.centres.findIndex((centre) => away(centre) < (this.radius * ROOT3) / 2);
    if (plot < 0) return "";
    const look = this.known.get(plot);
    return [
      `(${this.xy(plot).join(", ")})`, look?.words ?? "unexplored", look?.owner,
      ...this.towns.filter(([at]) => at === plot).map(([, , name, pop]) => `${name}, size ${pop}`),
      ...this.units.filter((unit) => this.plotOf(unit) === plot)
        .map((unit) => `${unit.type} (${unit.owner ?? data.civ})`),
      this.heat[plot] && `shown ${this.heat[plot]}×`,
    ].filter(Boolean).join(" · ");
  }
}

function polygon(pen, colour, points) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.fill();
}
