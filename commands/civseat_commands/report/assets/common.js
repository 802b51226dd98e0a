"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// A string among the children becomes a text node, so the records' words are never markup.
function element(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fillTable(id, heads, rows) {
  const line = (tag, cells) => element("tr", cells.map((cell) => element(tag, [cell].flat())));
  byId(id).replaceChildren(line("th", heads), ...rows.map((row) => line("td", row)));
}

function swatch(colour) {
  const made = element("i");
  made.style.background = colour;
  return made;
}

const CIV_COLOURS = [
  "#ffd24a", "#5cb3ff", "#ff7ab8", "#5fe0b0", "#b48cff", "#ff9152",
  "#b7e05a", "#4fdcec", "#e06666", "#d9b38c", "#8090ff", "#f0f0f0",
];
const civColours = new Map(data.civs.map((civ, n) => [civ.name, CIV_COLOURS[n % CIV_COLOURS.length]]));
const colourOf = (owner) => civColours.get(owner ?? data.civ) ?? "#aab2bf";
const number = (value, digits = 0) => value.toLocaleString("en", { maximumFractionDigits: digits });
const percent = (share) => `${number(share * 100)}%`;

// A turn is recorded as it ends, so one that is still being played shows the turn before.
const lastEnded = Math.max(data.first, ...Object.keys(data.diary).map(Number));
const recorded = (turn) => Math.min(turn, lastEnded);
const unlooked = (sight) => sight?.threats.filter((threat) => !threat.looked) ?? [];
