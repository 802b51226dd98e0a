// The page's words: about the whole run, and about one turn. `pick` selects a plot on the map.

const item = (...children) => element("li", children);
const orElse = (items, text) => (items.length ? items : [element("li", [text], { className: "soft" })]);

function showSummary(story) {
  const { head, all, refusals } = story;
  document.title = `${head.civ} · civseat`;
  fill("title", [head.civ, head.outcome && span(`verdict ${head.outcome.won ? "good" : "bad"}`, story.verdict())]);
  fill("subtitle", [joined([
    head.model ?? head.client, `seed ${head.seed}`, `run ${head.run}`,
    story.first === story.last ? `turn ${story.first}` : `turns ${story.first} to ${story.last}`,
  ])]);
  const effort = (name) => sum(all, (turn) => turn.effort?.[name]);
  const orders = all.flatMap((turn) => turn.orders ?? []).filter((order) => !order.read && !order.refused);
  const standing = orders.filter((order) => order.standing).length;
  fill("totals", [
    term("Calls", number(effort("turn") + effort("action") + effort("query"))),
    term("Orders", number(orders.length - standing)),
    standing > 0 && term("By standing orders", number(standing)),
    term("Refusals", number(sum(refusals, (row) => row.count))),
    term("Replies", `${number(effort("bytes") / 1000)} kB`),
    term("Threats not looked at", `${number(sum(all, ({ gap }) => gap?.missed.length))} of ${number(sum(all, ({ gap }) => gap?.threats))}`),
  ]);
  const begins = story.first > 1 ? ` It begins at turn ${story.first}, as after a rewind. Earlier runs keep their own records.` : "";
  const empty = !story.ended.length && !story.frame && `No turn has ended in this run yet.${begins}`;
  fill("notes", [...head.notes, empty].filter(Boolean).map((note) => item(note)));
  fill("refusals", orElse(refusals.map((row) => item(
    span("times", `${row.count}×`),
    element("div", [
      element("b", [row.operation]), " ", element("code", [row.code]), element("p", [row.err]),
      element("small", [row.count > 1 ? `${row.same} of the ${row.count} said this, first on ` : "On ", element("a", [`turn ${row.turn}`], { href: withTurn(row.turn) })]),
    ]),
  )), "Nothing was refused."));
}

function showStandings(story, turn) {
  const { civs = [], seat } = story.latest("civs", turn);
  const column = (figure) => SCORE + Object.keys(story.head.figures).indexOf(figure);
  const figures = { Score: "score", Cities: "cities", Pop: "pop", Science: "science", Might: "military" };
  const named = (name) => [swatch(story.colourOf(name)), name, seat?.wars.includes(name) && span("tag bad", "at war")];
  const gone = story.civs.filter((name) => civs.length && !civs.some((civ) => civ[1] === name));
  fillTable("standings", ["", ...Object.keys(figures)], [
    ...civs.toSorted((a, b) => b[SCORE] - a[SCORE]).map((civ) => [
      named(civ[1]), ...Object.values(figures).map((figure) => number(civ[column(figure)])),
    ]),
    ...gone.map((name) => [[...named(name), span("tag", "eliminated")], ...Object.keys(figures).map(() => "–")]),
  ]);
  const lead = story.leadAt(turn);
  const rank = 1 + civs.filter((civ) => civ[SCORE] > civs.find((each) => each[1] === story.head.civ)?.[SCORE]).length;
  const behind = lead?.name !== story.head.civ && !gone.includes(story.head.civ) && `${story.head.civ}: ${rank} of ${civs.length}`;
  fill("lead", lead ? [swatch(story.colourOf(lead.name)), joined([`Leading on score: ${lead.name}, since turn ${lead.turn}`, behind])] : []);
  fill("era", [joined([
    seat && `${seat.era} era`, seat && seat.research !== "NONE" && `researching ${seat.research}`, seat && `${number(seat.gold)} gold`,
  ])]);
}

// A line that names a plot is a button.
function located(children, at, pick, order) {
  return at ? button(children, () => pick(at, order), { value: at }) : element("div", children);
}

function showOrders({ orders = [] }, pick) {
  const given = orders.filter((order) => !order.read);
  const reads = orders.filter((order) => order.read);
  const line = (order) => element("li", [located([
    element("b", [order.who]), " ", order.what,
    order.standing && span("tag", `standing order ${order.standing}`), order.refused && span("tag bad", "refused"),
    order.result && span("result", order.result),
  ], order.to ?? order.from?.[0], pick, order)], {
    className: order.refused ? "refused" : order.standing ? "standing" : order.attack ? "attack" : "",
  });
  fill("orders", orElse(given.map(line), "No orders on this turn."));
  byId("reading").hidden = !reads.length;
  fill("read-count", [count(reads.length, "read")]);
  fill("reads", reads.map(line));
}

function showNews(story, { turn, news = [] }, pick) {
  const events = story.events.filter((event) => event.turn === turn);
  fill("news", orElse([
    ...events.map((event) => item(located([eventSign(event), element("b", [event.text])], event.at, pick))),
    ...news.map(([text, x, y]) => item(located([text], Number.isInteger(x) && [x, y], pick))),
  ], "No news."));
}

// A quiet turn has no diary, so the last that was written stays up.
function showDiary(story, now) {
  const written = now.draft && !now.diary ? now : story.latest("diary", now.turn);
  const open = !written.diary && written.draft;
  fill("diary-turn", [open ? "this turn is still open" : written.turn < now.turn && `written on turn ${written.turn}`]);
  const words = Object.entries(written.diary ?? written.draft ?? { "": "Nothing has been written yet." });
  fill("diary", words.map(([name, text]) => term(name, text)));
}

function showNotebook(story, turn) {
  const { standing = [] } = story.latest("standing", turn);
  const { notes = [] } = story.latest("notes", turn);
  fill("standing", orElse(standing.map(({ id, who, what, paused }) => item(
    span("when", id), element("b", [who]), " ", what, paused && span("tag bad", "paused"), paused && span("result", paused),
  )), "None."));
  fill("remembered", orElse(notes.map((note) => item(
    note.text, note.tag && span("tag", note.tag), span("result", joined([`turn ${note.turn}`, note.wake_turn && `due on turn ${note.wake_turn}`])),
  )), "None."));
}

function showUnits(story, turn, pick) {
  const units = story.unitsAt(turn);
  const mine = units.filter(({ owner }) => !owner).length;
  fill("unit-count", [joined([`${mine} own`, `${units.length - mine} in sight`, units[0]?.hp === null && "these records have no health"])]);
  fill("units", orElse(units.map((unit) => item(
    located([swatch(story.colourOf(unit.owner)), unitWords(unit), span("soft", ` (${unit.at})`)], unit.at, pick),
  )), "None."));
}

function showGap({ gap }, pick) {
  fill("gap", [gap
    ? `Of ${gap.n_visible} plots in sight, ${percent(gap.unlooked)} were not looked at, `
      + `${percent(gap.unshown)} were in no reply this turn, and ${percent(gap.never_shown)} in none so far.`
    : "It is measured as a turn ends."]);
  fill("threat-count", [gap?.threats > 0 && `${gap.missed.length} of ${count(gap.threats, "threat")} not looked at`]);
  fill("threats", (gap?.missed ?? []).map(([x, y, type, owner, shown]) => item(
    located([`${type} (${owner}) at (${x},${y}): ${shown ? "only mentioned" : "not shown"}`], [x, y], pick),
  )));
}
