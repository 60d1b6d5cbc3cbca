// What the browser keeps. A tab's own record is in sessionStorage, where no other
// tab can reach it. A copy goes to the shelf in localStorage, which outlives the tab.

const version = 1;
const shelfPrefix = "kreski.game.";
const tabKey = "kreski.tab";

function read(storage, key) {
  try {
    const entry = JSON.parse(window[storage].getItem(key));
    return entry?.version === version ? entry : null;
  } catch {
    return null;
  }
}

const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const tabEntry = () => read("sessionStorage", tabKey);

// Stores a record and returns its entry. It replaces the entry before, unless
// another tab has changed that since: then each tab keeps its own.
export function store(record, summary, before, shelve) {
  const mine = before && read("localStorage", shelfPrefix + before.id)?.revision === before.revision;
  const entry = { version, id: mine ? before.id : unique(), revision: unique(), time: Date.now(), summary, record };
  const text = JSON.stringify(entry);
  sessionStorage.setItem(tabKey, text);
  if (shelve || mine) localStorage.setItem(shelfPrefix + entry.id, text);
  return entry;
}

// The shelf's entries, latest first.
export function shelf() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(shelfPrefix));
    return keys.map((key) => read("localStorage", key)).filter((entry) => entry?.record?.notes).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

export const discard = (entry) => localStorage.removeItem(shelfPrefix + entry.id);

export const preference = (name) => read("localStorage", `kreski.${name}`)?.value;

export function setPreference(name, value) {
  try {
    localStorage.setItem(`kreski.${name}`, JSON.stringify({ version, value }));
  } catch {
    // It then lasts as long as the page.
  }
}
