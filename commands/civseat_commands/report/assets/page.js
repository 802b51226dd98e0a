// The turn that is shown, and the controls that change it. The address always says which it is.
const PLAY_MS = 250;

const addressed = () => new URLSearchParams(location.hash.slice(1));

function withTurn(turn) {
  const parts = addressed();
  if (turn === null) parts.delete("turn");
  else parts.set("turn", turn);
  return `#${parts}`;
}

class Page {
  constructor() {
    this.map = new HexMap(byId("map"), (words) => fill("plot", [words]));
    this.charts = new Charts((turn) => this.goTo(turn));
    this.readAddress();
    const on = (id, type, act) => byId(id).addEventListener(type, () => this.story && act());
    on("slider", "input", () => this.goTo(byId("slider").valueAsNumber));
    on("back", "click", () => this.goTo(this.turn - 1));
    on("forward", "click", () => this.goTo(this.turn + 1));
    on("now", "click", () => this.goTo(this.story.last));
    on("play", "click", () => this.togglePlay());
    on("layers", "input", () => this.showTurn());
    on("closer", "click", () => this.map.zoomBy(1.6));
    on("further", "click", () => this.map.zoomBy(1 / 1.6));
    on("fit", "click", () => this.map.zoomBy(0));
    addEventListener("hashchange", () => { this.readAddress(); this.showTurn(); });
    addEventListener("resize", () => this.story && this.show(this.story));
  }

  // With no turn wanted, the page stays with the last, as more are played.
  readAddress() {
    const turn = addressed().get("turn");
    this.wanted = /^\d+$/.test(turn) ? Number(turn) : null;
  }

  get turn() { return clamp(this.wanted ?? Infinity, this.story.first, this.story.last); }

  goTo(turn) {
    this.wanted = turn >= this.story.last ? null : Math.max(turn, this.story.first);
    this.showTurn();
    // Browsers refuse more than a few changes of address a second.
    clearTimeout(this.addressing);
    this.addressing = setTimeout(() => history.replaceState(null, "", withTurn(this.wanted)), 100);
  }

  togglePlay() {
    if (this.playing) this.playing = clearInterval(this.playing);
    else {
      if (this.turn === this.story.last) this.goTo(this.story.first);
      this.playing = setInterval(() => {
        this.goTo(this.turn + 1);
        if (this.turn === this.story.last) this.togglePlay();
      }, PLAY_MS);
    }
    fill("play", [this.playing ? "Pause" : "Play"]);
  }

  show(story) {
    this.story = story;
    byId("game").hidden = false;
    Object.assign(byId("slider"), { min: story.first, max: story.last });
    showSummary(story);
    drawTimeline(story, ({ turn, at }) => { this.goTo(turn); this.pick(at ?? null); });
    this.charts.draw(story);
    this.showTurn();
  }

  pick(plot, order) {
    this.map.select(plot, order);
    byId("plot").scrollIntoView({ block: "nearest" });
  }

  showTurn() {
    if (!this.story) return;
    const { story, turn } = this;
    const now = story.at(turn);
    const pick = (plot, order) => this.pick(plot, order);
    byId("slider").value = turn;
    byId("now").disabled = turn === story.last;
    fill("turn", [`Turn ${turn}`]);
    showStandings(story, turn);
    showOrders(now, pick);
    showNews(story, now, pick);
    showDiary(story, now);
    showNotebook(story, turn);
    showUnits(story, turn, pick);
    showGap(now, pick);
    this.charts.mark(turn);
    const kind = byId("attention").selectedOptions[0];
    this.map.show(story, turn, { span: byId("span").value, types: kind.value.split(" "), world: byId("world").checked });
    fill("meaning", [kind.title]);
    fill("hottest", [`${this.map.hottest ?? 4}×`]);
    const pictured = story.latest("sight", turn).turn;
    fill("as-of", [pictured === undefined ? "The map is drawn when the first turn ends." : pictured < turn && `As turn ${pictured} ended, with the moves since`]);
    fill("map", [story.head.map && `${this.map.known.size} plots known. Cities: ${[...this.map.towns.values()].map(({ name, owner }) => `${name} (${owner})`).join(", ")}`]);
  }
}
