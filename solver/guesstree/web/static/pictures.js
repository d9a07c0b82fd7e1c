// A screenshot as a way into Solve and Review: by a button, by paste or by drop.

import { Enquiry, device, hasEngine } from "./api.js";
import { byId, element } from "./dom.js";
import { Refusal } from "./failure.js";
import { gameOf } from "./games.js";

/** A larger picture is shrunk before it is read, which leaves its tiles large enough. */
const MOST_PIXELS = 1_500_000;
const NO_PICTURE = "This file is no picture that your browser can open. Use a PNG or a JPEG.";

/** For each view that takes pictures, what it does with a file. */
const takers = new Map();

const takerOnShow = () => [...takers].find(([view]) => !byId(view).hidden)?.[1];

function takeFile(event, [file]) {
  if (!file || !takerOnShow()) return;
  event.preventDefault();
  takerOnShow()(file);
}

addEventListener("drop", (event) => takeFile(event, event.dataTransfer.files));
addEventListener("dragover", (event) => {
  if (takerOnShow() && event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("paste", (event) => {
  // A spreadsheet copies a picture of its cells with their text, and in a box the text is meant.
  const isText = event.target.matches("textarea") && event.clipboardData.getData("text/html");
  if (!(isText && event.clipboardData.getData("text"))) takeFile(event, event.clipboardData.files);
});

/**
 * Let a view take pictures, and return the function that takes one. `wanted()` gives the settings
 * to start from. `use(settings, rows)` gets those that suit the board, and its rows as they were
 * read: `{guess, pattern, doubt}`.
 */
export function takePictures(view, wanted, use) {
  if (!hasEngine) return null;
  const reading = new Enquiry(byId(`${view}-picture-failure`));
  const take = (file) =>
    reading.run(null, async (ask) => {
      const own = { ...wanted(), boards: undefined, adversary: undefined };
      const { puzzle, tree, answers } = gameOf(own).fields;
      const fields = { puzzle, tree, answers, ...(await fieldsOf(file)) };
      const { rows, ...ofPicture } = await ask("picture", fields, { byPost: true });
      if (!rows.length) throw new Refusal("The screenshot shows no coloured guess yet.");
      if (!byId(view).hidden) use({ ...own, ...ofPicture }, rows);
    });
  const input = element("input", { type: "file", accept: "image/*", hidden: "" });
  input.onchange = () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  };
  byId(`${view}-picture`).after(input);
  byId(`${view}-picture`).onclick = () => input.click();
  // A refusal has been read by the time of the player's next step.
  for (const step of ["click", "input"]) {
    byId(view).addEventListener(step, () => reading.busy || reading.cancel(), { capture: true });
  }
  takers.set(view, take);
  return take;
}

/** What to tell the player of a row that may be misread. */
export const unclearRow = (turn, doubt) => `Row ${turn + 1} of the screenshot is unclear: ${doubt}.`;

/** The browser decodes the picture. The device reads its pixels, and a service gets them packed. */
async function fieldsOf(file) {
  const image = await createImageBitmap(file).catch(() => Promise.reject(new Refusal(NO_PICTURE)));
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d", { willReadFrequently: true }), {
    fillStyle: "white",
    imageSmoothingQuality: "high",
  });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  image.close();
  if (!device) return { file: canvas.toDataURL("image/jpeg", 0.92).split(",")[1] };
  return { width, pixels: await inBase64(pen.getImageData(0, 0, width, height).data) };
}

const inBase64 = (bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([bytes]));
  });
