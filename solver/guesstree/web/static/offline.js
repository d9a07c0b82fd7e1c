// The static site's service worker. `guesstree site` puts EDITION, PLAN and files.js above this.
//
// An edition is used only once all of it is kept, and from then on the network is never waited for.

const HOME = new URL("./", location);
const INDEX = new URL(`index.html?${EDITION}`, HOME).href;
/** How long a shared picture waits for the page that it has opened. */
const PICTURE_WAITS_MS = 60_000;

const files = new SiteFiles(HOME, PLAN);
/** Gives the shared picture up, if one is waiting. It is only ever in memory. */
let takePicture = () => null;

/** What a page may ask for. */
const ANSWERS = {
  edition: () => keepIndex().then(() => EDITION),
  picture: () => takePicture(),
};

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(dropTheOld().then(() => clients.claim())));

addEventListener("message", (event) => {
  const [port] = event.ports;
  const reply = async () => port.postMessage(await ANSWERS[event.data]());
  event.waitUntil(event.data === "take over" ? skipWaiting() : reply());
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method === "POST" && path === "share") event.respondWith(receivePicture(event));
  if (request.method !== "GET" || !(path === "index.html" || files.paths.includes(path))) return;
  const kept = path === "index.html" ? keptIndex() : files.kept(path);
  event.respondWith(kept.then((reply) => reply ?? fetch(request)));
});

function pathOf(url) {
  const { origin, pathname } = new URL(url);
  if (origin !== HOME.origin || !pathname.startsWith(HOME.pathname)) return null;
  return pathname.slice(HOME.pathname.length) || "index.html";
}

/** What a page or an earlier attempt has kept is not fetched again. */
async function keepEverything() {
  const { paths } = files;
  await keepIndex();
  await files.survey();
  files.fetch(paths);
  await files.until(() => files.has(paths) || files.troubleWith(paths) === "missing");
  await files.survey();
  if (!files.isAllKept) throw new Error("A file is missing, or there is no room for it.");
}

const keptIndex = () => caches.match(INDEX, { cacheName: files.cacheName }).catch(() => null);

/** Some hosts add to a page, so this one is known by its mark and not by its content. */
async function keepIndex() {
  if (await keptIndex()) return;
  const reply = await fetch(HOME, { cache: "no-cache", signal: AbortSignal.timeout(60_000) });
  const page = await reply.text();
  if (!page.includes(`data-version="${EDITION}"`)) throw new Error("The editions differ.");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(files.cacheName)).put(INDEX, new Response(page, { headers }));
}

async function dropTheOld() {
  for (const name of await caches.keys()) {
    const isOurs = name.startsWith(`guesstree ${HOME.pathname} `);
    if (isOurs && name !== files.cacheName) await caches.delete(name);
  }
  const cache = await caches.open(files.cacheName);
  for (const { url } of await cache.keys()) {
    if (url !== INDEX && !files.isPiece(url)) await cache.delete(url);
  }
}

/** The phone's share sheet posts a picture here. The page that opens gets it from shared.js. */
async function receivePicture(event) {
  const form = await event.request.formData().catch(() => null);
  let picture = form?.getAll("picture").find((entry) => entry instanceof Blob) ?? null;
  const taken = new Promise((resolve) => {
    takePicture = () => {
      const given = picture;
      resolve((picture = null));
      return given;
    };
  });
  event.waitUntil(Promise.race([taken, pause(PICTURE_WAITS_MS).then(takePicture)]));
  return Response.redirect(new URL("?shared", HOME), 303);
}
