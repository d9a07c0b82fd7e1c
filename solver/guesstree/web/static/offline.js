// The static site's service worker. `guesstree site` puts VERSION, PAGE, FIRST and DATA above this.

const PATIENCE_MS = 1500;
const prefix = `guesstree ${new URL("./", location).pathname}`;
const [pageCache, dataCache] = [`${prefix} page ${VERSION}`, `${prefix} data`];

addEventListener("install", (event) => event.waitUntil(keepEverything().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropTheOld().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function keepEverything() {
  const [page, data] = await Promise.all([caches.open(pageCache), caches.open(dataCache)]);
  await page.addAll(PAGE.map((path) => new Request(path, { cache: "no-cache" })));
  await Promise.all(FIRST.map(async (path) => (await data.match(path)) ?? data.add(path)));
}

async function dropTheOld() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${prefix} page `) && name !== pageCache) await caches.delete(name);
  }
  const [data, wanted] = [
    await caches.open(dataCache),
    DATA.map((path) => new URL(path, location).href),
  ];
  for (const request of await data.keys()) {
    if (!wanted.includes(request.url)) await data.delete(request);
  }
}

/** The network comes first, so that a site that was written again shows at the next visit. */
async function answer(request) {
  const kept = await (await caches.open(pageCache)).match(request, { ignoreSearch: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  return fresh.then((reply) => (reply.ok && !reply.redirected ? reply : kept)).catch(() => kept);
}
