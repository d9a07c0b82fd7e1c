// A screenshot that the phone's share sheet has sent to the installed site.

import { askOf } from "./threads.js";

/** The picture that this page was opened for, as a Blob, or null. It is given only once. */
export async function sharedPicture() {
  // The service worker opens the page at this address, which a view may have changed by now.
  const wasShared = performance.getEntriesByType("navigation")[0]?.name.endsWith("?shared");
  const worker = wasShared && navigator.serviceWorker?.controller;
  return worker ? askOf(worker, "picture") : null;
}
