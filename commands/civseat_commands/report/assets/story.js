// The kinds of entry that add to a list. Any other replaces the last of its kind and turn.
const LISTS = new Set(["civs", "cities", "plots", "attention", "orders", "news"]);
const CIV_COLOURS = [
  "#ffd24a", "#5cb3ff", "#ff7ab8", "#5fe0b0", "#b48cff", "#ff9152",
  "#b7e05a", "#4fdcec", "#e06666", "#d9b38c", "#8090ff", "#f0f0f0",
];
// After those, darker hues a golden angle apart, so that none repeats.
const nthColour = (n) => CIV_COLOURS[n] ?? `hsl(${Math.round(n * 137.5) % 360} 65% ${n % 2 ? 42 : 52}%)`;
const SCORE = 2; // in a civilization's row, which is its id, its name and then its figures

// All that is known of one run.
class Story {
  constructor(entries) {
    this.turns = new Map();
    this.add(entries);
  }

  add(entries) {
    for (const [kind, turn, value] of entries) {
      if (turn !== null && !this.turns.has(turn)) this.turns.set(turn, {});
      const holder = turn === null ? this : this.turns.get(turn);
      holder[kind] = LISTS.has(kind) ? (holder[kind] ?? []).concat(value) : value;
    }
    const having = (kind) => [...this.turns].filter(([, held]) => held[kind]).map(([turn]) => turn);
    this.ended = having("civs");
    if (this.frame?.turn < this.ended.at(-1)) this.frame = null;
    const played = [...this.ended, ...having("effort"), this.frame?.turn, this.head.turn, this.head.saved]
      .filter(Number.isInteger);
    this.first = played.length ? Math.min(...played) : 0;
    this.last = Math.max(this.first, ...played);
    this.all = Array.from({ length: this.last - this.first + 1 }, (_, n) => this.at(this.first + n));
    this.findCivs();
    this.findEvents();
  }

  // A turn as it ended. The last may be as it stands now, or as the game ended.
  at(turn) {
    const held = { ...this.turns.get(turn), turn };
    if (turn !== this.frame?.turn) return held;
    return { ...held, ...this.frame, plots: [...held.plots ?? [], ...this.frame.plots] };
  }

  // The latest turn up to this one that has an entry of that kind.
  latest(kind, turn) {
    for (let each = turn; each >= 0; each--) {
      const held = this.all[each - this.first] ?? this.turns.get(each);
      if (held?.[kind]) return held;
    }
    return {};
  }

  findCivs() {
    this.names = new Map();
    for (const { civs } of this.all) for (const [pid, name] of civs ?? []) this.names.set(pid, name);
    this.civs = [...new Set([this.head.civ, ...this.names.values()])];
  }

  colourOf(owner) {
    const n = this.civs.indexOf(owner ?? this.head.civ);
    if (n >= 0) return nthColour(n);
    return /^barbarian/i.test(owner) ? "#c2382f" : "#aab2bf";
  }

  // Wars, cities won and lost, and changes of lead, from the differences between turns.
  findEvents() {
    Object.assign(this, { events: [], leads: [] });
    const lastOwner = new Map();
    let before = null;
    for (const now of this.all.filter((turn) => turn.civs)) {
      const tell = (kind, text, at, colour) => this.events.push({ turn: now.turn, kind, text, at, colour });
      this.findLead(now, tell);
      // A turn's files are written one after another, and its sight after its cities.
      if (before && (now.sight || !before.sight)) {
        this.findWars(before, now, tell);
        this.findCities(before, now, tell, lastOwner);
      }
      for (const [x, y, , owner, city] of now.plots ?? []) lastOwner.set(`${x},${y}`, city && owner);
      before = now;
    }
    if (this.head.outcome) this.events.push({ turn: this.last, kind: "end", text: this.verdict() });
  }

  findLead({ turn, civs }, tell) {
    const best = Math.max(...civs.map((civ) => civ[SCORE]));
    const leaders = civs.filter((civ) => civ[SCORE] === best).map(([, name]) => name);
    if (leaders.length !== 1 || leaders[0] === this.leads.at(-1)?.name) return;
    const [name] = leaders;
    if (this.leads.length) tell("lead", `${name} took the lead from ${this.leads.at(-1).name}`, null, this.colourOf(name));
    this.leads.push({ turn, name });
  }

  findWars(before, now, tell) {
    const alive = new Set(now.civs.map(([, name]) => name));
    for (const [, name] of before.civs) if (!alive.has(name)) tell("out", `${name}: eliminated`);
    if (!before.seat || !now.seat) return;
    const [was, is] = [before.seat.wars, now.seat.wars];
    for (const name of is) if (!was.includes(name)) tell("war", `War with ${name}`);
    for (const name of was) if (!is.includes(name) && alive.has(name)) tell("peace", `Peace with ${name}`);
  }

  findCities(before, now, tell, lastOwner) {
    const [was, is] = [before, now].map(({ cities }) => new Map((cities ?? []).map(
      ([x, y, pid, name]) => [`${x},${y}`, { at: [x, y], owner: this.names.get(pid), name }],
    )));
    const me = this.head.civ;
    for (const [plot, { at, owner, name }] of is) {
      const from = was.get(plot)?.owner ?? lastOwner.get(plot); // a city-state has no rows
      if (from === owner) continue;
      if (!from && owner === me) tell("founded", `Founded ${name}`, at);
      else if (from && owner === me) tell("won", `Took ${name} from ${from}`, at);
      else if (from === me) tell("lost", `Lost ${name} to ${owner}`, at);
      else if (from) tell("taken", `${owner} took ${name} from ${from}`, at);
    }
    for (const [plot, { at, owner, name }] of was) {
      if (owner !== me || is.has(plot)) continue;
      const taker = now.plots?.findLast(([x, y]) => plot === `${x},${y}`)?.[3];
      if (taker === null) tell("razed", `${name} was razed`, at);
      else tell("lost", `Lost ${name}${taker && taker !== me ? ` to ${taker}` : ""}`, at);
    }
  }

  leadAt(turn) { return this.leads.findLast((lead) => lead.turn <= turn); }

  verdict() {
    const { won, winner, how } = this.head.outcome;
    return won ? `Won: ${how}` : `Lost: ${how}${winner ? `, to ${winner}` : ""}`;
  }

  // Where a turn has no picture yet, the last one's units follow the moves that were ordered.
  unitsAt(turn) {
    const pictured = this.latest("sight", turn);
    const since = pictured.sight ? this.all.slice(pictured.turn - this.first + 1, turn - this.first + 1) : [];
    const moved = new Map(since.flatMap(({ orders }) => orders ?? []).map((order) => order.moved).filter(Boolean));
    const hasHealth = pictured.sight?.units.some(([, , , , id, hp]) => id ?? hp); // the first records had none
    return (pictured.sight?.units ?? []).map(([x, y, type, owner, id, hp]) => (
      { at: moved.get(id) ?? [x, y], type, owner, id, hp: hp ?? (hasHealth ? 100 : null) }
    ));
  }
}
