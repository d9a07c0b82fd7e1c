// The static site's files, as its workers read them.

const SITE = new URL("../", import.meta.url);
/** A host that sends nothing for so long counts as out of reach. */
const PATIENCE_MS = 20_000;

const browsersFetch = fetch.bind(globalThis);

export const urlOf = (path) => new URL(path, SITE);

/**
 * A file's bytes. `onBytes` hears how many more have come. A file under data/ is named after its
 * content, so it is kept where the service worker finds it, and is never fetched twice.
 */
export async function bytesOf(path, onBytes = () => {}) {
  const isLasting = path.startsWith("data/");
  const opening = isLasting && globalThis.caches?.open(`guesstree ${SITE.pathname} data`);
  const cache = await Promise.resolve(opening).catch(() => null);
  const kept = cache && (await cache.match(urlOf(path)));
  const bytes = kept ? await kept.arrayBuffer() : await download(path, isLasting, onBytes);
  if (kept) onBytes(bytes.byteLength);
  else if (cache && (await isAsNamed(path, bytes))) {
    await cache.put(urlOf(path), responseOf(path, bytes)).catch(() => {}); // the storage is full
  }
  return bytes;
}

export const jsonOf = async (path) => JSON.parse(new TextDecoder().decode(await bytesOf(path)));

/** Not every host knows these types, and a browser insists on them. */
export function responseOf(path, bytes) {
  const types = { js: "text/javascript", json: "application/json", wasm: "application/wasm" };
  const type = types[path.split(".").at(-1)] ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type } });
}

async function download(path, isLasting, onBytes) {
  const stop = new AbortController();
  let timer;
  const bePatient = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  };
  const counting = new TransformStream({
    transform(chunk, next) {
      bePatient();
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  bePatient();
  try {
    const cache = isLasting ? "default" : "no-cache";
    const reply = await browsersFetch(urlOf(path), { cache, signal: stop.signal });
    if (!reply.ok) throw new Error(`${path} is missing.`);
    return await new Response(reply.body.pipeThrough(counting)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/** A host may answer for a missing file with a page of its own, which must not be kept for good. */
async function isAsNamed(path, bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).slice(0, 6);
  return path.includes(Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}
