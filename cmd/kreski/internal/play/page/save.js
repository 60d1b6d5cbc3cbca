// Saving files. The server makes them, and the browser writes them.

import { ask, fetchFile } from "./api.js";
import { byId, count, html } from "./dom.js";
import { sheetOf, wholeSheetOf } from "./record.js";
import { inTurn, session } from "./session.js";

const steppedBack = ({ kind, cursor, steps }) => kind === "game" && cursor < steps.length;

// A part of a game is not what the game's title and notes describe.
function chosenSheet(format) {
  const { record } = session;
  if (!steppedBack(record) || !byId("save-part").checked || format === "yaml") return wholeSheetOf(record);
  const part = `${record.cursor} of ${count(record.steps.length, "move")}`;
  return { ...sheetOf(record), notes: { Title: record.notes.Title ? `${record.notes.Title} (first ${part})` : `First ${part}` } };
}

// A name for a file, from a title if there is one.
export function fileName(title, otherwise, extension) {
  const words = (title ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  // The end of a long title stays, as it may say that the game is cut.
  return `${(words.length > 60 ? `${words.slice(0, 30)}-${words.slice(-29)}` : words) || otherwise}.${extension}`;
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function save(path, format, more) {
  const { record, view } = session, sheet = chosenSheet(format);
  const lines = record.kind === "game" ? sheet.lines.length : view.lines.length;
  const plain = record.kind === "layout" || format === "yaml" ? "layout" : `${record.variant}-${record.rules}-${lines}`;
  const message = byId("save-message"), name = fileName(sheet.notes.Title, plain, format);
  Object.assign(message, { className: "muted", textContent: `Making ${name}` });
  try {
    download(await fetchFile(path, { sheet, format, ...more }), name);
    message.textContent = `Saved ${name}.`;
  } catch (error) {
    Object.assign(message, { className: "error", textContent: error.message });
  }
}

// Offers only the formats that can hold the game, and says why the others cannot.
async function offerFormats() {
  const { refused } = await ask("formats", { sheet: chosenSheet() });
  const buttons = [...document.querySelectorAll("[data-save]")].filter((node) => !node.hidden);
  for (const node of buttons) node.disabled = node.dataset.save in refused;
  const reasons = Map.groupBy(buttons.filter((node) => node.disabled).map((node) => node.dataset.save), (format) => refused[format]);
  byId("save-refusals").replaceChildren(...[...reasons].map(([reason, formats]) => html("li", {}, `Not as .${formats.join(" or .")}: ${reason}.`)));
}

async function openDialog() {
  const { record } = session;
  byId("save-extent").hidden = !steppedBack(record);
  byId("save-whole").checked = true;
  byId("save-whole-name").textContent = `The whole game, of ${count(record.steps.length, "move")}`;
  byId("save-part-name").textContent = `Only the ${count(record.cursor, "move")} on show, without the game's notes`;
  byId("save-message").textContent = "";
  await offerFormats();
  byId("save-dialog").showModal();
}

export function wireSave() {
  byId("save").onclick = () => inTurn(openDialog);
  byId("save-extent").onchange = () => inTurn(offerFormats);
  byId("save-dialog").onclick = ({ target }) => {
    const formats = target.closest("button:enabled")?.dataset ?? {};
    if (formats.save) save("save", formats.save);
    if (formats.picture) save("picture", formats.picture, { mono: byId("mono").checked });
  };
}
