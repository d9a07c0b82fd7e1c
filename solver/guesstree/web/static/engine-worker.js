// The worker behind engine.js. It answers one question at a time, with the service's own routes.

import { jsonOf } from "./files.js";
import { startPython } from "./python.js";

/** How often a search pauses to hear whether it is still wanted. */
const LISTEN_EVERY_MS = 50;

/** Python can pause only in a browser that can switch stacks. Elsewhere engine.js restarts it. */
const canPause = "Suspending" in WebAssembly;

let isCancelled = false;
let listenedAt = 0;

/** Unlike a timer, a message is not held back in a tab that is hidden. */
const turnOfEvents = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** Null if it is too soon to listen again. Otherwise Python waits for what this promises. */
function listen() {
  if (isCancelled) return Promise.resolve(true);
  if (!canPause || performance.now() < listenedAt + LISTEN_EVERY_MS) return undefined;
  listenedAt = performance.now();
  return turnOfEvents().then(() => isCancelled);
}

async function start() {
  const { engine } = await jsonOf("options.json");
  if (!engine) throw new Error("This is the lighter site, which has no engine.");
  const { pyodide, offered } = await startPython(engine, (progress) => postMessage({ progress }));
  const reply = pyodide.pyimport("guesstree.web.in_browser").replier(offered, listen);
  onmessage = async ({ data: { route, fields, cancel } }) => {
    isCancelled = Boolean(cancel);
    if (cancel) return;
    try {
      const text = canPause ? await reply.callPromising(route, fields) : reply(route, fields);
      postMessage({ answered: true, text, heap: pyodide._module.memory.buffer.byteLength });
    } catch (failure) {
      postMessage({ failed: `${failure}` });
    }
  };
  postMessage({ ready: true });
}

start().catch((failure) => postMessage({ failed: `${failure}` }));
