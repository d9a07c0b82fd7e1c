// The worker behind engine.js. It answers one question at a time, with the service's own routes.

import { startPython } from "./python.js";
import { bytesOf } from "./threads.js";

/** How often a search looks whether it is still wanted. */
const LOOK_EVERY_MS = 50;

/** The question in hand is wanted while its ticket holds. engine.js takes that back to stop it. */
let question;

/** Only a synchronous request can be made in the midst of a search. This one reads from memory. */
function isCancelled() {
  if (!question.ticket || performance.now() < question.lookAt) return question.isCancelled;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", question.ticket, false);
    request.send();
  } catch {
    question.isCancelled = true;
  }
  question.lookAt = performance.now() + LOOK_EVERY_MS;
  return question.isCancelled;
}

async function start() {
  const { pyodide, contents } = await startPython(bytesOf);
  const solver = pyodide.pyimport("guesstree.web.in_browser").Solver(contents, isCancelled);

  async function answer({ route, fields, atHand, ticket }) {
    const receive = async (path) => solver.receive(path, new Uint8Array(await bytesOf(path)));
    await Promise.all(atHand.filter((path) => solver.lacks(path)).map(receive));
    question = { ticket, isCancelled: false, lookAt: performance.now() + LOOK_EVERY_MS };
    const outcome = JSON.parse(solver.reply(route, fields));
    postMessage({ answered: true, ...outcome, heap: pyodide._module.memory.buffer.byteLength });
  }
  onmessage = ({ data }) => answer(data).catch(fail);
  postMessage({ ready: true });
}

const fail = (failure) => postMessage({ failed: `${failure}` });

start().catch(fail);
