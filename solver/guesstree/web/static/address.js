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

/** Fields as one text that cannot be read at a glance, for a link that must give no word away. */
export const veiled = (fields) =>
  btoa(query(fields)).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_", "=": "" })[sign]);

/** The fields of a veiled text, or null if it is garbled. */
export function unveiled(text) {
  try {
    return new URLSearchParams(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return null;
  }
}
