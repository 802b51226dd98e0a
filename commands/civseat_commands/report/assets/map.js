const TERRAIN_COLOURS = new Map(Object.entries({
  ocean: "#1d4470", coast: "#2f6c9b", lakes: "#2f6c9b", lake: "#2f6c9b", grassland: "#558a4a",
  grass: "#558a4a", plains: "#8d9150", desert: "#c2ae78", tundra: "#858a80", snow: "#d3dbe0",
  mountain: "#625f63",
}));
const NIGHT = "#0a0e14";
const HEAT_COLOURS = ["#a06bff", "#c95cf5", "#f05ce0", "#ff9ae6", "#ffe6f8"]; // no terrain has them
const ARROW_COLOURS = { move: "#ffffff", attack: "#ff5a4d", standing: "#6ff0ff", refused: "#9aa3b0" };
const CIVILIAN = /worker|settler|great|missionary|inquisitor|work boat|caravan|cargo|archaeolog|khan|^ss /i;
const ROOT3 = Math.sqrt(3);
// Of a hex with a point at the top. Side n runs from corner n to the next, and side 0 faces east.
const CORNERS = [0, 1, 2, 3, 4, 5, 6].map((n) => [
  Math.cos(((2 * n - 1) * Math.PI) / 6), Math.sin(((2 * n - 1) * Math.PI) / 6),
]);
const hexagon = (scale) => CORNERS.map(([x, y]) => [x * scale, y * scale]);

function trace(pen, points) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

function polygon(pen, colour, points) {
  pen.fillStyle = colour;
  trace(pen, points);
  pen.fill();
}

function paintLand(pen, words, inSight) {
  const peak = /mountain/i.test(words);
  polygon(pen, TERRAIN_COLOURS.get(peak ? "mountain" : words.split(",")[0].toLowerCase()) ?? "#8a7a9a", hexagon(0.995));
  if (/\bice\b/i.test(words)) polygon(pen, "#dfeaf2b0", hexagon(0.8));
  if (/marsh|oasis|flood/i.test(words)) polygon(pen, "#3f9f9070", hexagon(0.55));
  if (peak) polygon(pen, "#3f3d42", [[-0.62, 0.45], [0, -0.6], [0.62, 0.45]]);
  if (peak) polygon(pen, "#e4e4ea", [[-0.25, -0.18], [0, -0.6], [0.25, -0.18]]);
  if (/hill/i.test(words)) polygon(pen, "#00000030", [[-0.65, 0.45], [-0.3, 0.02], [0, 0.25], [0.25, -0.08], [0.65, 0.45]]);
  for (const x of /forest|jungle/i.test(words) ? [-0.25, 0.25] : []) {
    polygon(pen, /jungle/i.test(words) ? "#2b6b3c" : "#27552f", [[x - 0.25, 0.25], [x, -0.42], [x + 0.25, 0.25]]);
  }
  if (!inSight) polygon(pen, `${NIGHT}78`, CORNERS);
}

// "Crossbowman" is Cro, and "Great General" is GG.
function initials(type, room) {
  const words = type.split(/[\s-]+/);
  return (words.length > 1 ? words.map((word) => word[0]).join("") : type).slice(0, room);
}

const unitWords = ({ type, id, owner, hp }) => (
  `${type}${id === null ? "" : ` #${id}`}${owner ? ` (${owner})` : ""}${hp === null ? "" : `, ${hp} hp`}`
);

// The map as the seat knew it on one turn. A plot is [x, y], or the number y * width + x as a key.
class HexMap {
  constructor(canvas, told) {
    Object.assign(this, { canvas, told, pen: canvas.getContext("2d", { alpha: false }), stamps: new Map() });
    this.camera = new Camera(canvas, () => this.draw(), (point) => this.select(this.plotAt(point)));
    canvas.addEventListener("pointermove", ({ pointerType, buttons, offsetX, offsetY }) => {
      if (pointerType !== "mouse" || buttons) return;
      this.hovered = this.plotAt([offsetX, offsetY]);
      this.tell();
    });
    canvas.addEventListener("pointerleave", () => { this.hovered = null; this.tell(); });
    canvas.addEventListener("keydown", (event) => this.pressKey(event));
  }

  key([x, y]) { return y * this.shape.width + x; }

  place([x, y]) { return [ROOT3 * (x + (y & 1) / 2), 1.5 * (this.shape.north ? -y : y)]; }

  point(plot) { return this.camera.toScreen(this.place(plot)); }

  plotAt(point) {
    if (!this.shape) return null;
    const [across, down] = this.camera.toMap(point);
    const row = Math.floor(down / (this.shape.north ? -1.5 : 1.5));
    const away = (plot) => Math.hypot(this.place(plot)[0] - across, this.place(plot)[1] - down);
    const [x, y] = [row, row + 1].map((each) => [Math.round(across / ROOT3 - (each & 1) / 2), each])
      .sort((a, b) => away(a) - away(b))[0];
    return x >= 0 && y >= 0 && x < this.shape.width && y < this.shape.height ? [x, y] : null;
  }

  neighbour([x, y], side) {
    const down = [0, 1, 1, 0, -1, -1][side];
    return [x + [1, 0, -1, -1, -1, 0][side] + (down ? y & 1 : 0), y + (this.shape.north ? -down : down)];
  }

  // Frames all that the seat will have explored, so that scrubbing holds still.
  show(story, turn, { span: period, types, world }) {
    if (story !== this.story) Object.assign(this, { selected: null, hovered: null }).camera.zoom = 1;
    Object.assign(this, { story, shape: story.head.map });
    if (!this.shape) return this.draw();
    const soFar = story.all.slice(0, turn - story.first + 1);
    const explored = story.all.flatMap(({ plots }) => plots ?? []);
    this.known = new Map(soFar.flatMap(({ plots }) => plots ?? []).map((plot) => [this.key(plot), plot]));
    this.visible = story.latest("sight", turn).sight?.visible;
    this.units = story.unitsAt(turn);
    this.orders = soFar.at(-1).orders ?? [];
    this.missed = soFar.at(-1).gap?.missed ?? [];
    this.findTowns(turn, world, [...this.known.values()].some(([, , , , city]) => city));
    this.warm({ turn: soFar.slice(-1), all: soFar, off: [] }[period], types);
    const corners = [[0, 0], [this.shape.width - 1, this.shape.height - 1]];
    const places = (world || !explored.length ? corners : explored).map((plot) => this.place(plot));
    this.camera.frame(...[0, 1].map((axis) => places.reduce(
      ([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity],
    )));
    this.draw();
  }

  // The first records did not say which cities the seat knew, so its borders have to tell.
  findTowns(turn, world, mapHasCities) {
    const { story } = this;
    this.towns = new Map();
    for (const [key, [x, y, , owner, name, pop]] of this.known) {
      if (name) this.towns.set(key, { at: [x, y], owner, name, pop });
    }
    for (const [x, y, pid, name, pop] of story.latest("civs", turn).cities ?? []) {
      const [key, owner] = [this.key([x, y]), story.names.get(pid)];
      const seenOwner = !mapHasCities && this.known.get(key)?.[3];
      if (world || owner === story.head.civ) this.towns.set(key, { at: [x, y], owner, name, pop });
      else if (seenOwner) this.towns.set(key, { at: [x, y], owner: seenOwner, name, pop });
    }
  }

  warm(turns, types) {
    this.heat = new Map();
    this.hottest = 4;
    for (const [type, plots] of turns.flatMap(({ attention }) => attention ?? [])) {
      for (const plot of types.includes(type) ? plots : []) {
        const times = (this.heat.get(this.key(plot)) ?? 0) + 1;
        this.heat.set(this.key(plot), times);
        this.hottest = Math.max(this.hottest, times);
      }
    }
  }

  select(plot, order = null) {
    if (!this.shape) return;
    Object.assign(this, { selected: plot, hovered: null, chosenOrder: order });
    if (plot && !this.camera.shows(this.point(plot), -this.camera.radius)) this.camera.lookAt(this.place(plot));
    this.draw();
  }

  // Zooming in goes towards the selected plot, or else the seat's first city.
  zoomBy(factor) {
    if (!this.shape) return;
    const aim = this.selected ?? (this.camera.zoom === 1 && this.home());
    this.camera.zoomBy(factor);
    if (aim && factor > 1) this.camera.lookAt(this.place(aim));
    this.draw();
  }

  home() {
    const mine = [...this.towns.values()].find(({ owner }) => owner === this.story.head.civ);
    return (mine ?? this.units[0])?.at;
  }

  pressKey(event) {
    if (!this.shape || event.ctrlKey || event.metaKey || event.altKey) return;
    const south = this.shape.north ? -1 : 1;
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -south], ArrowDown: [0, south] }[event.key];
    const zoom = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 }[event.key];
    const limits = [this.shape.width - 1, this.shape.height - 1];
    if (step) this.select(this.selected?.map((at, n) => clamp(at + step[n], 0, limits[n])) ?? this.home() ?? [0, 0]);
    else if (zoom !== undefined) this.zoomBy(zoom);
    else if (event.key === "Escape") this.select(null);
    else return;
    event.preventDefault();
  }

  tell() {
    const plot = this.shape && (this.hovered ?? this.selected);
    if (!plot) return this.told("");
    const key = this.key(plot);
    const [, , words, owner] = this.known.get(key) ?? [];
    const town = this.towns.get(key);
    this.told(joined([
      `(${plot[0]},${plot[1]})`, town && `${town.name}, size ${town.pop}`,
      ...this.units.filter((unit) => this.key(unit.at) === key).map(unitWords),
      words ?? "unexplored", owner && `land of ${owner}`, this.heat.has(key) && `attention ${this.heat.get(key)}×`,
    ]));
  }

  draw() {
    const { canvas, pen } = this;
    this.pixel = window.devicePixelRatio;
    Object.assign(canvas, { width: canvas.clientWidth * this.pixel, height: canvas.clientHeight * this.pixel });
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(this.pixel, this.pixel);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    this.tell();
    if (!this.shape) return;
    if (this.radius !== this.camera.radius) this.stamps.clear();
    this.radius = this.camera.radius;
    this.drawLand();
    this.drawBorders();
    this.drawHeat();
    this.drawTowns();
    this.drawOrders(this.orders.filter(({ attack }) => !attack));
    this.drawUnits();
    this.drawOrders(this.orders.filter(({ attack }) => attack));
    this.drawNames();
    if (this.selected) this.outline(this.selected, "#fff", 1, 2.5);
  }

  // Each kind of hex is painted once, and then copied.
  stamp(plot, kind, paint) {
    const point = this.point(plot);
    if (!this.camera.shows(point, this.radius)) return;
    const scale = this.radius * this.pixel;
    const half = Math.ceil(scale) + 1;
    if (!this.stamps.has(kind)) {
      const stamp = element("canvas", [], { width: 2 * half, height: 2 * half });
      stamp.getContext("2d").setTransform(scale, 0, 0, scale, half, half);
      paint(stamp.getContext("2d"));
      this.stamps.set(kind, stamp);
    }
    const [x, y] = point.map((at) => (Math.round(at * this.pixel) - half) / this.pixel);
    this.pen.drawImage(this.stamps.get(kind), x, y, (2 * half) / this.pixel, (2 * half) / this.pixel);
  }

  outline(plot, strokeStyle, scale, lineWidth) {
    const [x, y] = this.point(plot);
    trace(this.pen, hexagon(scale * this.radius).map(([dx, dy]) => [x + dx, y + dy]));
    Object.assign(this.pen, { strokeStyle, lineWidth }).stroke();
  }

  drawLand() {
    const inSight = new Uint8Array(this.shape.width * this.shape.height).fill(this.visible ? 0 : 1);
    for (const [y, first, last] of this.visible ?? []) inSight.fill(1, this.key([first, y]), this.key([last, y]) + 1);
    for (const [key, plot] of this.known) {
      this.stamp(plot, `${inSight[key]}${plot[2]}`, (pen) => paintLand(pen, plot[2], inSight[key]));
    }
  }

  drawHeat() {
    const scale = (HEAT_COLOURS.length - 1) / Math.log(this.hottest);
    for (const [key, times] of this.heat) {
      const level = Math.round(Math.log(times) * scale);
      const plot = [key % this.shape.width, Math.floor(key / this.shape.width)];
      this.stamp(plot, level, (pen) => polygon(pen, HEAT_COLOURS[level] + ["90", "a8", "c0", "d0", "e0"][level], hexagon(0.45 + level * 0.09)));
    }
  }

  drawBorders() {
    const { pen } = this;
    const borders = new Map();
    const corners = hexagon(this.radius * 0.93);
    for (const plot of this.known.values()) {
      const owner = plot[3];
      if (!owner) continue;
      if (!borders.has(owner)) borders.set(owner, new Path2D());
      const [x, y] = this.point(plot);
      for (let side = 0; side < 6; side++) {
        if (this.known.get(this.key(this.neighbour(plot, side)))?.[3] === owner) continue;
        borders.get(owner).moveTo(x + corners[side][0], y + corners[side][1]);
        borders.get(owner).lineTo(x + corners[side + 1][0], y + corners[side + 1][1]);
      }
    }
    pen.lineWidth = clamp(this.radius / 7, 1.2, 3.5);
    for (const [owner, border] of borders) Object.assign(pen, { strokeStyle: this.story.colourOf(owner) }).stroke(border);
  }

  drawTowns() {
    const { pen, radius } = this;
    const skyline = [[-6, 6], [-6, -2], [-3, -2], [-3, -5], [0, -8], [3, -5], [3, -2], [6, -2], [6, 6], [-6, 6]];
    for (const { at, owner } of this.towns.values()) {
      const [x, y] = this.point(at);
      polygon(pen, this.story.colourOf(owner), skyline.map(([dx, dy]) => [x + (dx * radius) / 11, y + (dy * radius) / 11]));
      Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.2 }).stroke();
    }
  }

  // A soldier is a square and a civilian a disc. What shares a plot is set aside.
  drawUnits() {
    const { pen, radius } = this;
    const taken = new Map([...this.towns.keys()].map((key) => [key, 1]));
    for (const { at, type, owner, hp } of this.units.toSorted((a, b) => CIVILIAN.test(a.type) - CIVILIAN.test(b.type))) {
      const nth = taken.get(this.key(at)) ?? 0;
      taken.set(this.key(at), nth + 1);
      const half = Math.min(radius * 0.68, 9 + radius * 0.14) * (nth ? 0.8 : 1);
      const [x, y] = this.point(at).map((middle, n) => middle + (nth ? [nth % 2 ? 0.55 : -0.55, 0.55][n] * radius : 0));
      pen.beginPath();
      pen.roundRect(x - half, y - half * 0.85, 2 * half, 1.7 * half, half * (CIVILIAN.test(type) ? 1 : 0.25));
      Object.assign(pen, { fillStyle: this.story.colourOf(owner), strokeStyle: NIGHT, lineWidth: 1.2 }).fill();
      pen.stroke();
      Object.assign(pen, { fillStyle: NIGHT, font: `700 ${Math.max(half * 0.95, 8)}px system-ui, sans-serif` });
      if (half >= 4) pen.fillText(initials(type, half >= 8 ? 3 : half >= 6 ? 2 : 1), x, y + 0.5, 1.8 * half);
      if (hp === null || hp >= 100) continue;
      const bar = [x - half, y + half * 0.85, 2 * half, Math.max(half / 3, 2)];
      pen.fillRect(...bar);
      pen.fillStyle = hp > 66 ? "#5fe07a" : hp > 33 ? "#ffb02e" : "#ff4d4d";
      pen.fillRect(...bar.with(2, (bar[2] * hp) / 100));
    }
    for (const threat of this.missed) this.outline(threat, "#ff3b3b", 1, 1.8);
  }

  drawOrders(orders) {
    for (const order of orders.filter(({ to }) => to)) {
      const kind = order.refused ? "refused" : order.attack ? "attack" : order.standing ? "standing" : "move";
      const width = clamp(this.radius / 7, 1.3, 3) * (order === this.chosenOrder ? 1.8 : 1);
      const starts = (order.from ?? []).filter(([x]) => Math.abs(x - order.to[0]) < this.shape.width / 2);
      for (const from of starts) this.arrow(from, order.to, ARROW_COLOURS[kind], width, order.standing);
      if (!starts.length) this.outline(order.to, ARROW_COLOURS[kind], 0.85, width);
    }
  }

  arrow(from, to, colour, width, dashed) {
    const { pen } = this;
    const [[x0, y0], [x1, y1]] = [this.point(from), this.point(to)];
    if (x0 === x1 && y0 === y1) return;
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const back = (length, turn = 0, [x, y] = [x1, y1]) => [x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)];
    const tip = back(this.radius * 0.55);
    const head = 3 + 2.6 * width;
    for (const [strokeStyle, lineWidth] of [[`${NIGHT}b0`, width + 2], [colour, width]]) {
      Object.assign(pen, { strokeStyle, lineWidth }).setLineDash(dashed ? [width, width * 2.5] : []);
      trace(pen, [back(-this.radius * 0.55, 0, [x0, y0]), back(head * 0.7, 0, tip)]);
      pen.stroke();
    }
    pen.setLineDash([]);
    polygon(pen, colour, [tip, back(head, 0.5, tip), back(head, -0.5, tip)]);
  }

  // The seat's own come first, and a name that would cover another waits for a closer zoom.
  drawNames() {
    const { pen } = this;
    const placed = [];
    const occupied = new Set(this.units.map(({ at }) => this.key(at)));
    const rank = ({ owner, pop }) => pop + 100 * (owner === this.story.head.civ);
    pen.font = `600 ${clamp(this.radius * 0.7, 10, 13)}px system-ui, sans-serif`;
    for (const { at, owner, name, pop } of [...this.towns.values()].sort((a, b) => rank(b) - rank(a))) {
      const text = `${name} ${pop}`;
      const width = Math.min(pen.measureText(text).width, 140) + 10;
      const covered = (sides) => sum(sides, (side) => occupied.has(this.key(this.neighbour(at, side))));
      const down = covered([1, 2]) < covered([4, 5]) ? 1 : -1; // to the side with fewer units
      const [x, y] = this.point(at).map((middle, n) => middle + n * down * (this.radius * (down > 0 ? 0.9 : 0.75) + 7));
      if (placed.some((other) => Math.abs(other.y - y) < 16 && Math.abs(other.x - x) < (other.width + width) / 2)) continue;
      placed.push({ x, y, width });
      pen.beginPath();
      pen.roundRect(x - width / 2, y - 8, width, 16, 8);
      Object.assign(pen, { fillStyle: `${NIGHT}c8` }).fill();
      Object.assign(pen, { fillStyle: this.story.colourOf(owner) }).fillText(text, x, y + 0.5, 140);
    }
  }
}
