// The line of text below the board.

import { byId } from "./dom.js";

// An action is a button beside the text: { name, run }.
export function say(text, action) {
  byId("message").textContent = text;
  byId("message").classList.remove("error");
  Object.assign(byId("message-action"), { hidden: !action, textContent: action?.name ?? "", onclick: action?.run });
}

export function complain(error) {
  say(error.message);
  byId("message").classList.add("error");
}
