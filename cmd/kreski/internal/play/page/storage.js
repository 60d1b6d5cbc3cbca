// What the browser keeps. A tab's own record is in sessionStorage, where no other
// tab can reach it. A copy goes to the shelf in localStorage, which outlives the tab.

const version = 1;
const shelfPrefix = "kreski.game.";
const intervalPrefix = "kreski.interval.";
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

const content = (record) => JSON.stringify({ ...record, cursor: 0 });

// Stores a record and returns its entry. It replaces the entry before, unless
// another tab has changed that since: then each tab keeps its own. Looking at a
// record, or stepping through it, neither moves it on the shelf nor puts it back there.
export function store(record, summary, before, shelve) {
  const shelved = before && read("localStorage", shelfPrefix + before.id);
  const mine = shelved && shelved.revision === before.revision;
  const looking = before && content(before.record) === content(record);
  const { revision, time } = looking ? before : { revision: unique(), time: Date.now() };
  const listed = Boolean(looking ? shelved : shelve || mine), unlisted = !listed && (!looking || before.unlisted);
  const entry = { version, id: mine ? before.id : unique(), revision, time, summary, record, unlisted };
  const text = JSON.stringify(entry);
  sessionStorage.setItem(tabKey, text);
  if (listed) localStorage.setItem(shelfPrefix + entry.id, text);
  return entry;
}

// Puts an entry on the shelf if it has never been there, and so was not deleted from it.
export function enlist(entry) {
  if (entry?.unlisted) localStorage.setItem(shelfPrefix + entry.id, JSON.stringify({ ...entry, unlisted: false }));
}

function all(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => read("localStorage", key));
  } catch {
    return [];
  }
}

// The shelf's entries, latest first.
export const shelf = () => all(shelfPrefix).filter((entry) => entry?.record?.notes).sort((a, b) => b.time - a.time);

export const discard = (entry) => localStorage.removeItem(shelfPrefix + entry.id);

// Intervals that the browser had no room for. They last as long as the page.
const unstored = new Map();

export const intervalAbout = (subject) => unstored.get(subject) ?? read("localStorage", intervalPrefix + subject);
export const intervals = () => [...unstored.values(), ...all(intervalPrefix).filter((interval) => interval?.start && !unstored.has(interval.subject))];

export function discardInterval(subject) {
  unstored.delete(subject);
  localStorage.removeItem(intervalPrefix + subject);
}

export function storeInterval(subject, interval) {
  try {
    localStorage.setItem(intervalPrefix + subject, JSON.stringify({ version, subject, ...interval }));
    unstored.delete(subject);
  } catch {
    unstored.set(subject, interval);
  }
}

function keep(storage, name, value) {
  try {
    window[storage].setItem(`kreski.${name}`, JSON.stringify({ version, value }));
  } catch {
    // The page works without it.
  }
}

// Small things that all tabs share, and that one tab keeps over a reload.
export const preference = (name) => read("localStorage", `kreski.${name}`)?.value;
export const setPreference = (name, value) => keep("localStorage", name, value);
export const tabValue = (name) => read("sessionStorage", `kreski.${name}`)?.value;
export const setTabValue = (name, value) => keep("sessionStorage", name, value);
