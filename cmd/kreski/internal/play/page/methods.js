// The list of the kinds of proof. The server says which apply to the start on show.

import { byId, html } from "./dom.js";

const gists = { exhaustion: "every game", sum: "island by island" };
const gist = ({ name, anyDots }) => gists[name] ?? (anyDots ? `any ${anyDots} dots` : "these very dots");

// Empty leaves the choice to the server.
export const chosenMethod = () => byId("assess-method").value;

// A choice stays for as long as it applies.
export function offerMethods(methods) {
  const list = byId("assess-method"), { value } = list;
  const options = methods.map((method) => html("option", { value: method.name }, `${method.name}: ${gist(method)}`));
  options.unshift(html("option", { value: "" }, "automatic"));
  // Making it anew would close it under the pointer.
  if (list.textContent === options.map((option) => option.textContent).join("")) return;
  list.replaceChildren(...options);
  list.value = methods.some(({ name }) => name === value) ? value : "";
}
