const PLAY_MS = 120;
const slider = byId("slider");
const hexMap = data.map && new HexMap(byId("map"), data.map);
const term = (name, text) => element("div", [element("dt", [name]), element("dd", [text])]);

function showSummary() {
  const { outcome } = data;
  const sum = (rows, value) => Object.values(rows).reduce((total, row) => total + value(row), 0);
  const sights = data.map?.sight ?? {};
  const threats = sum(sights, (sight) => sight.threats.length);
  document.title = `${data.civ} · civseat report`;
  byId("title").textContent = data.civ;
  byId("subtitle").textContent = [
    data.model, `seed ${data.seed}`, `run ${data.run}`, `turns ${data.first} to ${data.last}`,
    outcome && `${outcome.is_defeat ? "lost" : "won"}: ${[outcome.victory_type, outcome.winner_civ].filter(Boolean).join(", ")}`,
  ].filter(Boolean).join(" · ");
  byId("totals").append(
    term("Calls", number(sum(data.calls, (row) => row.calls))),
    term("Refusals", number(sum(data.refusals, (row) => row.count))),
    term("Replies", `${number(sum(data.calls, (row) => row.bytes) / 1000)} kB`),
    term("In the server", `${number(sum(data.calls, (row) => row.ms) / 1000, 1)} s`),
    term("Threat sightings not looked at", `${number(sum(sights, (sight) => unlooked(sight).length))} of ${number(threats)}`),
  );
  const notes = data.civs.length ? data.notes : [...data.notes, "No turn has ended in this run yet."];
  byId("notes").append(...notes.map((note) => element("li", [note])));
  fillTable(
    "refusals",
    data.refusals.length ? ["Times", "Operation", "Code", "First turn", "What it said then"] : ["Nothing was refused."],
    data.refusals.map((row) => [row.count, row.operation, row.code, row.turn, row.err]),
  );
}

function showStandings(turn) {
  const living = data.civs.filter((civ) => civ.turns[turn]);
  living.sort((a, b) => b.turns[turn].score - a.turns[turn].score);
  fillTable("standings", ["", "Score", "Cities", "Pop", "Science"], living.map((civ) => [
    [swatch(colourOf(civ.name)), civ.name],
    ...["score", "cities", "pop", "science"].map((figure) => number(civ.turns[turn][figure])),
  ]));
}

function showDiary(turn) {
  const entry = data.diary[turn];
  const research = entry && entry.research !== "NONE" && `researching ${entry.research}`;
  byId("era").textContent = [entry?.era, research].filter(Boolean).join(" · ");
  byId("diary").replaceChildren(...(entry?.text
    ? Object.entries(entry.text).map(([name, text]) => term(name, text))
    : [term("", entry ? "Nothing was written on this turn." : "This turn's end is not recorded.")]));
}

function showGap(sight) {
  byId("gap").textContent = sight
    ? `Of ${sight.n_visible} plots in sight, ${percent(sight.unlooked)} were not looked at, `
      + `${percent(sight.unshown)} were in no reply this turn, and ${percent(sight.never_shown)} in none so far.`
    : "Not recorded for this turn.";
  byId("threats").replaceChildren(...unlooked(sight).map(({ type, owner, x, y, shown }) => element(
    "li", [`${type} (${owner}) at ${x}, ${y}: ${shown ? "only shown" : "not shown"}`],
  )));
}

function showMap(turn) {
  const types = [...document.querySelectorAll("#types :checked")].map((box) => box.value);
  hexMap.draw(turn, { span: byId("span").value, types, world: byId("world").checked });
  byId("hottest").textContent = `${number(Math.max(hexMap.hottest, 4))} times`;
  byId("map").textContent = `${hexMap.known.size} plots known. Cities: ${hexMap.cityNames().join(", ")}`;
}

function show() {
  const turn = slider.valueAsNumber;
  byId("turn").textContent = `Turn ${turn}`;
  showStandings(recorded(turn));
  showDiary(turn);
  showGap(data.map?.sight[turn]);
  if (hexMap) showMap(turn);
  moveCursors(turn);
}

function goTo(turn) {
  slider.value = turn;
  show();
}

function refit() {
  hexMap?.fit(byId("world").checked);
  show();
}

let playing = null;
function togglePlay() {
  if (playing) {
    clearInterval(playing);
    playing = null;
  } else {
    if (slider.valueAsNumber >= lastEnded) goTo(data.first);
    playing = setInterval(() => {
      goTo(slider.valueAsNumber + 1);
      if (slider.valueAsNumber >= data.last) togglePlay();
    }, PLAY_MS);
  }
  byId("play").textContent = playing ? "Pause" : "Play";
}

showSummary();
for (const type of [...hexMap?.tallies.keys() ?? []].sort()) {
  // A survey covers everything and a discovery shows nothing, so either would hide the rest.
  const checked = type !== "survey" && type !== "discovery";
  const box = element("input", [], { type: "checkbox", value: type, checked });
  byId("types").append(element("label", [box, type.replaceAll("_", " ")]));
}
Object.assign(slider, { min: data.first, max: data.last });
slider.value = /^#turn=(\d+)$/.exec(location.hash)?.[1] ?? lastEnded;
drawCharts(goTo);
refit();
for (const id of ["slider", "span", "types"]) byId(id).addEventListener("input", show);
byId("world").addEventListener("input", refit);
byId("play").addEventListener("click", togglePlay);
byId("map").addEventListener("pointermove", (event) => {
  byId("plot").textContent = hexMap?.describe(event) ?? "";
});
window.addEventListener("resize", refit);
