// Keeps the work in the browser, in IndexedDB, which takes any size. There is a record for each tab
// of each window. Where storage is forbidden, nothing is kept.

import { upgraded } from "./storage_v1.js";

/** @import { Steps } from "./panel/history.js" */
/** @typedef {Steps & { version: 2, window: string, tab: string, time: number }} Work */

const STORE = "windows";
const MOST_WINDOWS = 8;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Work} work */
const keyOf = ({ window, tab }) => `${window} ${tab}`;

/** The name is in sessionStorage only between loads, or a duplicate window would share it. */
function windowName() {
  const name = sessionStorage.window ?? String(Math.random());
  const claim = () => sessionStorage.removeItem("window");
  claim();
  addEventListener("pageshow", claim);
  addEventListener("pagehide", () => (sessionStorage.window = name));
  return name;
}

async function open() {
  const name = windowName();
  const opening = indexedDB.open("gridsolve");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(STORE).createIndex("time", "time");
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();

  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const [keys, records] = await Promise.all([
    resultOf(store.getAllKeys()),
    resultOf(store.getAll()),
  ]);
  /** @type {Work[]} */
  const all = records.flatMap((record, i) => {
    if (record.version) return record;
    const works = upgraded(record, String(keys[i]));
    for (const work of works) store.put(work, keyOf(work));
    store.delete(keys[i]);
    return works;
  });
  all.sort((a, b) => Number(b.window === name) - Number(a.window === name) || b.time - a.time);
  for (const tab of new Set(all.map((work) => work.tab))) {
    const oldest = all.filter((work) => work.tab === tab).slice(MOST_WINDOWS);
    for (const work of oldest) store.delete(keyOf(work));
  }
  return { database, name, all };
}

const opened = await open().catch(() => undefined);

/**
 * As it was when the page loaded: this window's first, and then the latest.
 * @param {string} tab
 */
export const savedWork = (tab) => opened?.all.filter((work) => work.tab === tab) ?? [];

/**
 * @param {string} tab
 * @param {Steps} steps
 */
export function save(tab, steps) {
  if (!opened) return;
  /** @type {Work} */
  const work = { ...steps, version: 2, window: opened.name, tab, time: Date.now() };
  try {
    const writing = opened.database.transaction(STORE, "readwrite");
    writing.objectStore(STORE).put(work, keyOf(work));
    // Without this, a reload at once could still abort the write.
    writing.commit();
  } catch {
    // The storage was cleared or is full. The address still holds any board that fits a link.
  }
}
