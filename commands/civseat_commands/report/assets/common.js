"use strict";

const byId = (id) => document.getElementById(id);

// A string among the children becomes a text node, so the records' words are never markup.
function element(tag, children = [], properties = {}, style = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child || child === 0));
  Object.assign(made.style, style);
  return made;
}

const span = (className, ...children) => element("span", children, { className });
const button = (children, onclick, more = {}) => element("button", children, { type: "button", onclick, ...more });
const swatch = (colour) => element("i", [], {}, { background: colour });
const term = (name, text) => element("div", [element("dt", [name]), element("dd", [text])]);

// Leaves alone what has not changed, so that a live update takes no focus or selection from it.
function fill(id, children) {
  const target = byId(id);
  const wanted = element("div", children);
  if (wanted.innerHTML !== target.innerHTML) target.replaceChildren(...wanted.childNodes);
}

function fillTable(id, heads, rows) {
  const line = (tag, cells) => element("tr", cells.map((cell) => element(tag, [cell].flat())));
  fill(id, [line("th", heads), ...rows.map((row) => line("td", row))]);
}

const FORMATS = [0, 1].map((digits) => new Intl.NumberFormat("en", { maximumFractionDigits: digits }));
const number = (value, digits = 0) => FORMATS[digits].format(value);
const percent = (share) => `${number(share * 100)}%`;
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const sum = (rows, value) => rows.reduce((total, row) => total + (value(row) ?? 0), 0);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const joined = (parts) => parts.filter(Boolean).join(" · ");
