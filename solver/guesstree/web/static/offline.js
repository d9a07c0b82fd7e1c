// The static site's service worker. `guesstree site` puts VERSION, PAGE and DATA above this. The last
// two give the hash of each file of this version, and a file of DATA is named after its content.
//
// A version is used only once all of it is kept, and from then on the network is never waited for.

const INDEX = "index.html";
const HOME = new URL("./", location);
const prefix = `guesstree ${HOME.pathname}`;
const [pageCache, dataCache] = [`${prefix} page ${VERSION}`, `${prefix} data`];

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(dropTheOld().then(() => clients.claim())));
addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  const isOurs = path === INDEX || path in PAGE || path in DATA;
  if (isOurs && event.request.method === "GET") event.respondWith(answer(path, event.request));
});

function pathOf(url) {
  const { origin, pathname } = new URL(url);
  if (origin !== HOME.origin || !pathname.startsWith(HOME.pathname)) return null;
  return pathname.slice(HOME.pathname.length) || INDEX;
}

async function answer(path, request) {
  const cache = await caches.open(path in DATA ? dataCache : pageCache);
  return (await cache.match(path)) ?? fetch(request);
}

/** What was kept by an attempt that failed is not fetched again. */
async function keepEverything() {
  const [page, data] = await Promise.all([caches.open(pageCache), caches.open(dataCache)]);
  const keep = async (cache, path, integrity) =>
    (await cache.match(path)) ?? cache.put(path, await fetched(path, integrity));
  for (const [path, integrity] of Object.entries(DATA)) await keep(data, path, integrity);
  await Promise.all(Object.entries(PAGE).map(([path, integrity]) => keep(page, path, integrity)));
  // Some hosts add to a page, so this one is known by its mark and not by its hash.
  const index = await fetched(INDEX);
  if (!(await index.clone().text()).includes(VERSION))
    throw new Error("The page is of another version.");
  await page.put(INDEX, index);
}

/** The copy forgets any redirect, since a page may not be answered with a redirected response. */
async function fetched(path, integrity) {
  const reply = await fetch(path, { cache: "no-cache", integrity });
  if (!reply.ok) throw new Error(`${path} is missing.`);
  const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "" };
  return new Response(await reply.blob(), { headers });
}

async function dropTheOld() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${prefix} page `) && name !== pageCache) await caches.delete(name);
  }
  const data = await caches.open(dataCache);
  for (const request of await data.keys()) {
    if (!(pathOf(request.url) in DATA)) await data.delete(request);
  }
}
