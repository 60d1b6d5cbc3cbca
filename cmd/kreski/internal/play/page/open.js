// Opening files. The browser reads them, and the server only translates them.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { say, tell } from "./message.js";
import { recordOf } from "./record.js";
import { begin, inTurn, session, show } from "./session.js";

// One byte past the server's limit. It tells from the first bytes what a larger file is.
const mostBytes = 2 * 2 ** 20 + 1;

const readAs = (variant) => inTurn(async () => {
  await show({ ...session.record, variant });
  say(`The game is now in ${variant}.`);
});

const open = (file) => inTurn(async () => {
  const { sheet, warnings, alsoIn } = await ask(`open?${new URLSearchParams({ name: file.name })}`, file.slice(0, mostBytes));
  await begin({ ...recordOf(sheet), file: file.name }, { shelve: true });
  const doubts = (warnings ?? []).map((warning) => `Note: ${warning}.`);
  tell([`Opened ${file.name}, in ${sheet.variant}.`, ...doubts].join(" "), alsoIn && { name: `It is ${alsoIn}`, run: () => readAs(alsoIn) });
});

export function wireOpen() {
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
}
