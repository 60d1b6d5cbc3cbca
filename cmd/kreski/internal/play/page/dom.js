// Small helpers for the document. Text only ever enters it as text nodes.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(name, action) {
  const node = html("button", {}, name);
  node.onclick = action;
  return node;
}

// A button that asks once more before it acts.
export function deleteButton(action) {
  const node = button("Delete", () => Object.assign(node, { textContent: "Really?", className: "error", onclick: action }));
  return node;
}

export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
