// The built-in starts.

import { count } from "./dom.js";
import { difference } from "./geometry.js";

// A list of { name, dots }, where dots has a list for each variant. The server fills it.
export const builtins = [];

export const builtinNamed = (name) => builtins.find((builtin) => builtin.name === name);

export const builtinOf = ({ variant, dots }) => builtins.find((builtin) => difference(builtin.dots[variant], dots).length === 0);

// A few words for what a sheet is played from.
export const startName = (sheet) => (sheet.rules === "borrow" ? `budget ${sheet.budget}` : (builtinOf(sheet)?.name ?? count(sheet.dots.length, "dot")));
