// Opening and saving. The browser reads and writes the files; the server only translates them.

import { ask, fetchFile } from "./api.js";
import { byId, html } from "./dom.js";
import { say } from "./message.js";
import { recordOf, sheetOf } from "./record.js";
import { begin, inTurn, session } from "./session.js";

const open = (file) => inTurn(async () => {
  const { sheet, warnings } = await ask(`open?${new URLSearchParams({ name: file.name })}`, file);
  await begin(recordOf(sheet), { shelve: true });
  say([`Opened ${file.name}.`, ...(warnings ?? [])].join(" "));
});

function fileName(extension) {
  const { record, view } = session;
  const title = (record.notes.Title ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60);
  const plain = record.kind === "layout" || extension === "yaml" ? "layout" : `${record.variant}-${record.rules}-${view.lines.length}`;
  return `${title || plain}.${extension}`;
}

async function save(path, format, more) {
  const message = byId("save-message"), name = fileName(format);
  Object.assign(message, { className: "muted", textContent: `Making ${name}` });
  try {
    const href = URL.createObjectURL(await fetchFile(path, { sheet: sheetOf(session.record), format, ...more }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    message.textContent = `Saved ${name}.`;
  } catch (error) {
    Object.assign(message, { className: "error", textContent: error.message });
  }
}

export function wireFiles() {
  const picker = byId("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files.length > 0) open(picker.files[0]);
    picker.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
  };

  byId("save").onclick = () => {
    byId("save-message").textContent = "";
    byId("save-dialog").showModal();
  };
  byId("save-dialog").onclick = ({ target }) => {
    const formats = target.closest("button")?.dataset ?? {};
    if (formats.save) save("save", formats.save);
    if (formats.picture) save("picture", formats.picture, { mono: byId("mono").checked });
  };
}
