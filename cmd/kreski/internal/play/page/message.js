// The line of text below the board.

import { byId } from "./dom.js";

// An action is a button beside the text: { name, run }.
export function say(text, action) {
  byId("message").textContent = text;
  byId("message").classList.remove("error");
  Object.assign(byId("message-action"), { hidden: !action, textContent: action?.name ?? "", onclick: action?.run });
}

// Says what must be read to its end, which on a small screen may be below the edge.
export function tell(text, action) {
  say(text, action);
  byId("status").scrollIntoView({ block: "nearest" });
}

export function complain(error) {
  tell(error.message);
  byId("message").classList.add("error");
}
