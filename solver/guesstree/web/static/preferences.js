// Preferences change only when the player changes them. They are the settings of the next new game.

import { recall, remember } from "./storage.js";

const [NAME, VERSION] = ["preferences", 2];

/** `used` are the past answers. Practice and Review have what differs from Solve's settings. */
const NONE = { version: VERSION, contrast: null, used: "", solve: {}, practice: {}, review: {} };

export const hasPreferences = () => recall(NAME)?.version === VERSION;

export const preferences = () => ({ ...NONE, ...(hasPreferences() && recall(NAME)) });

export const setPreferences = (changes) => remember(NAME, { ...preferences(), ...changes });

/** The settings as they were chosen. Hard mode stays among them while four boards rule it out. */
export function preferred(view) {
  const all = preferences();
  return { ...all.solve, ...all[view] };
}

/** A first letter is given for one day's puzzle, and so is no preference. */
export function prefer(view, { used, first_letter: _, ...settings }) {
  const chosen = { ...preferences()[view], ...settings };
  setPreferences({ [view]: chosen, ...(used !== undefined && { used }) });
}
