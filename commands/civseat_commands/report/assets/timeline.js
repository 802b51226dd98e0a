const EVENT_SIGNS = {
  war: "⚔\uFE0E", peace: "☮\uFE0E", won: "▲", lost: "▼", founded: "●", razed: "○", taken: "◆", lead: "★", out: "✕", end: "⚑",
};
// Where two marks would cover each other, the one later in this list stays.
const EVENT_WEIGHTS = ["founded", "razed", "taken", "lead", "peace", "out", "war", "won", "lost", "end"];
const EVENT_NAMES = {
  lead: "change of lead", founded: "city founded", won: "city won", lost: "city lost", taken: "a rival's conquest",
  razed: "razed", war: "war", peace: "peace", out: "eliminated",
};
const MARK_PIXELS = 13;

const isLow = ({ kind }) => kind === "war" || kind === "peace"; // marked beside the band of wars
const eventSign = ({ kind, colour = "" }) => element("span", [EVENT_SIGNS[kind]], { className: `sign ${kind}` }, { color: colour });

// Events above the slider, and under it who led and when the seat was at war.
function drawTimeline(story, visit) {
  const share = (turn) => (turn - story.first) / Math.max(story.last - story.first, 1);
  const band = (from, to, background, title) => element("span", [], { title }, {
    left: `${100 * share(from)}%`, width: `${100 * (share(to) - share(from))}%`, background,
  });
  fill("leads", story.leads.map(({ turn, name }, n) => (
    band(turn, story.leads[n + 1]?.turn ?? story.last, story.colourOf(name), `${name} led from turn ${turn}`)
  )));
  const wars = [];
  for (const { turn, seat } of story.all.filter((each) => each.seat?.wars.length)) {
    if (wars.at(-1)?.to !== turn) wars.push({ from: turn, title: `At war with ${seat.wars.join(", ")}` });
    wars.at(-1).to = Math.min(turn + 1, story.last);
  }
  fill("wars", wars.map(({ from, to, title }) => band(from, to, "var(--bad)", title)));

  fill("signs", [
    story.leads.length > 0 && span("", swatch(story.colourOf(story.leads.at(-1).name)), "who leads"),
    wars.length > 0 && span("", swatch("var(--bad)"), "at war"),
    ...Object.entries(EVENT_NAMES).filter(([kind]) => story.events.some((event) => event.kind === kind))
      .map(([kind, name]) => span("", eventSign({ kind }), " ", name)),
  ]);

  const marks = [];
  const room = MARK_PIXELS / byId("marks").clientWidth;
  for (const event of story.events.toSorted((a, b) => EVENT_WEIGHTS.indexOf(b.kind) - EVENT_WEIGHTS.indexOf(a.kind))) {
    const near = marks.find(([first]) => isLow(first) === isLow(event) && Math.abs(share(first.turn) - share(event.turn)) < room);
    if (near) near.push(event);
    else marks.push([event]);
  }
  fill("marks", marks.map((events) => {
    const title = events.map(({ turn, text }) => `Turn ${turn}: ${text}`).join("\n");
    const mark = button([eventSign(events[0])], () => visit(events[0]), { title, ariaLabel: title, tabIndex: -1 });
    mark.classList.toggle("low", isLow(events[0]));
    mark.style.left = `${100 * share(events[0].turn)}%`;
    return mark;
  }));
  fill("events", story.events.length ? story.events.map((event) => element("li", [
    button([span("when", event.turn), eventSign(event), event.text], () => visit(event)),
  ])) : [element("li", ["Nothing yet."], { className: "soft" })]);
}
