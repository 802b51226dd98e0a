// A file holds its entries. A page that is served asks for those that it lacks.
const POLL_MS = 200;
const RETRY_MS = 2000;

class Live {
  constructor(page) {
    Object.assign(this, { page, held: { story: "", have: 0, menu: "" } });
    byId("live").hidden = false;
    fill("now", ["Now"]);
    byId("games").addEventListener("input", () => this.choose({ game: byId("games").value }));
    byId("seats").addEventListener("input", () => (
      this.choose({ ...Object.fromEntries(addressed()), seat: byId("seats").value })
    ));
    this.follow();
  }

  choose(parts) { location.hash = new URLSearchParams(Object.entries(parts).filter(([, value]) => value)); }

  async follow() {
    for (;;) {
      const update = await this.ask();
      const over = this.page.story?.head.outcome;
      byId("status").className = !update ? "bad" : update.waiting || over ? "" : "good";
      fill("status", [!update ? "civseat watch has stopped" : update.waiting ? "Waiting" : over ? "Game over" : "Live"]);
      if (update) this.take(update);
      await new Promise((resume) => { setTimeout(resume, update ? POLL_MS : RETRY_MS); });
    }
  }

  // Someone who has gone back to a turn is not taken off to another game.
  async ask() {
    const game = addressed().get("game") ?? (this.page.wanted === null ? "" : this.game ?? "");
    const query = new URLSearchParams({ ...this.held, game, seat: parseInt(addressed().get("seat"), 10) || 0 });
    try {
      return await (await fetch(`${location.pathname.replace(/\/?$/, "/")}update?${query}`)).json();
    } catch {
      return null;
    }
  }

  take({ menu, waiting, story, have, entries }) {
    if (menu) this.showMenu(menu);
    fill("waiting", [waiting]);
    if (waiting) {
      byId("game").hidden = true;
      this.held.story = "";
      return;
    }
    if (story !== this.held.story) this.page.show(new Story(entries));
    else if (entries.length) {
      this.page.story.add(entries);
      this.page.show(this.page.story);
    }
    Object.assign(this.held, { story, have });
  }

  showMenu({ games, game, seats, seat, version }) {
    Object.assign(this, { game }).held.menu = version;
    const option = (text, value) => element("option", [text], { value });
    const named = addressed().get("game");
    fill("games", [option(named ? "the game being played" : `being played: ${game}`, ""), ...games.map((name) => option(name, name))]);
    fill("seats", seats.map(option));
    Object.assign(byId("games"), { value: named ?? "", hidden: !games.length });
    Object.assign(byId("seats"), { value: seat, hidden: seats.length < 2 });
  }
}

const embedded = JSON.parse(byId("data").textContent);
const page = new Page();
if (embedded) page.show(new Story(embedded));
else new Live(page);
