// The list of games that the browser has kept.

import { button, byId, html } from "./dom.js";
import { begin, inTurn } from "./session.js";
import { discard, shelf } from "./storage.js";

export const resume = (entry) => inTurn(() => begin(entry.record, { from: entry }));

function row(entry) {
  const when = new Date(entry.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = html("div", { class: "grow" }, html("b", {}, entry.record.notes.Title || "Untitled"), html("small", {}, `${entry.summary} · ${when}`));
  const open = button("Open", () => {
    byId("games-dialog").close();
    resume(entry);
  });
  const remove = button("Delete", () => {
    Object.assign(remove, { textContent: "Really?", className: "error" });
    remove.onclick = () => {
      discard(entry);
      list();
    };
  });
  return html("li", { class: "row" }, about, open, remove);
}

function list() {
  const rows = shelf().map(row);
  byId("game-list").replaceChildren(...(rows.length > 0 ? rows : [html("li", {}, "None yet.")]));
}

export function wireShelf() {
  byId("games").onclick = () => {
    list();
    byId("games-dialog").showModal();
  };
}
