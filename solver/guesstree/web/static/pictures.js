// A screenshot as a way into Solve and Review: by a button, by paste or by drop.

import { Enquiry, device } from "./api.js";
import { byId, element } from "./dom.js";
import { Refusal } from "./failure.js";
import { gameOf, lengthsOf } from "./games.js";

/** A larger picture is shrunk before it is read, which leaves its tiles large enough. */
const MOST_PIXELS = 1_500_000;
const UNREADABLE = "This file is no picture that this browser can open. Use a PNG or JPEG.";

/** For each view that takes pictures, what it does with a file. */
const takers = new Map();

const takerOnShow = () => [...takers].find(([view]) => !byId(view).hidden)?.[1];

const pictureIn = ({ files }) => [...files].find((file) => file.type.startsWith("image/"));

addEventListener("paste", (event) => {
  // A program may copy text together with a picture of it, and then the text is meant.
  const file = !event.clipboardData.getData("text").includes("\n") && pictureIn(event.clipboardData);
  if (!file || !takerOnShow()) return;
  event.preventDefault();
  takerOnShow()(file);
});
addEventListener("dragover", (event) => {
  if (takerOnShow() && event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file || !takerOnShow()) return;
  event.preventDefault();
  takerOnShow()(pictureIn(event.dataTransfer) ?? file);
});

/**
 * Let a view take pictures, and return the function that takes one. `wanted()` gives the settings
 * to start from. `use(settings, rows)` gets those that suit the board, and its rows as they were
 * read: `{guess, pattern, doubt}`.
 */
export function takePictures(view, wanted, use) {
  const reading = new Enquiry(byId(`${view}-picture-failure`));
  const take = (file) =>
    reading.run(null, async (ask) => {
      const own = { ...wanted(), boards: undefined };
      const { tree, answers } = gameOf(own).fields;
      const fields = await fieldsOf(file);
      const reply = await ask("picture", { tree, ...fields }, { byPost: true });
      const suits = reply.answers === "likely" && answers === "answers" && lengthsOf(answers);
      use({ ...own, answers: suits ? answers : reply.answers, length: reply.length }, reply.rows);
    });
  const input = element("input", { type: "file", accept: "image/*", hidden: "" });
  input.onchange = () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  };
  byId(`${view}-picture`).after(input);
  byId(`${view}-picture`).onclick = () => input.click();
  takers.set(view, take);
  return take;
}
