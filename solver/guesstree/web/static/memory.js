// What the page remembers: the position in its address, and preferences in the browser.

import { query } from "./api.js";

export const address = () => new URLSearchParams(location.search);

export const link = (fields) => `?${query(fields)}`;

/** With `step`, the browser's Back button returns to the address before. */
export function setAddress(fields, { step = false } = {}) {
  history[step ? "pushState" : "replaceState"](null, "", link(fields));
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`guesstree.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`guesstree.${name}`, JSON.stringify(value));
  } catch {
    // A browser that refuses storage only makes the page forgetful.
  }
}
