// The address names what is on show. Opening one changes neither the preferences nor any record.

import { query } from "./api.js";

export const address = () => new URLSearchParams(location.search);

export const link = (fields) => `?${query(fields)}`;

/** The id of the record that this step of the browser's history showed. A link has none. */
export const recordInAddress = () => history.state?.record ?? null;

/** With `step`, the browser's Back button returns to the address before. */
export function setAddress(fields, { record = null, step = false } = {}) {
  const wanted = link(fields);
  if (wanted === location.search && record === recordInAddress()) return;
  history[step ? "pushState" : "replaceState"]({ record }, "", wanted);
}

/** Go to another view, or to another record, as a step that Back retraces. */
export function visit(fields, record = null) {
  history.pushState({ record }, "", link(fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Fields as one text that cannot be read at a glance, for a link that must give no word away.
 * It starts with its length and a dot, so that a link that was cut short is known as one.
 */
export function veiled(fields) {
  const text = btoa(query(fields)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${text.length}.${text}`;
}

/** The fields of a veiled text, or null if it is cut off or garbled. It may lack its length. */
export function unveiled(whole) {
  const [, length, text] = whole.match(/^(?:(\d+)\.)?([\w-]*)/);
  if (text.length < length) return null;
  try {
    const signs = text.slice(0, length).replaceAll("-", "+").replaceAll("_", "/");
    return new URLSearchParams(atob(signs));
  } catch {
    return null;
  }
}
