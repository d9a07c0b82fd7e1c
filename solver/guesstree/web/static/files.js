// The one owner of the static site's files: nothing else fetches one, or keeps one.
//
// On the host, each file is cut into small pieces, which are compressed and named after their
// content. So a download goes on from its last whole piece on any host, and editions cannot mix.
// `guesstree site` puts this text above loading.js, offline.js and published-engine.js.

/** When a file is wanted: the player waits for it `now`, or will `soon`, or may `later`. */
const RANKS = { now: 0, soon: 1, later: 2, last: 3 };
/** Fewer than the six connections that a browser opens to a host, so that no request is queued. */
const LANES = 3;
/** The pause after a failure doubles, up to the longest for a lost link or for a missing piece. */
const PAUSE_MS = { first: 200, stalled: 3000, missing: 30_000 };
const GZIP_MARK = 0x1f;

const TYPES = {
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
};

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const unpacked = (bytes) =>
  new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** The host answered, and not with the file. */
class Missing extends Error {}

/** It fires `change` whenever bytes arrive, and whenever a download fails. */
class SiteFiles extends EventTarget {
  /** The pieces of each file by its path, and every piece once. */
  #files = new Map();
  #pieces = new Map();
  /** The pieces that are still to be fetched, and the requests that are under way. */
  #queue = [];
  #requests = new Set();
  #lanes = 0;
  #silence;
  /** Whether the link has failed, and nothing has come since. */
  #isStalled = false;
  #surveyed;

  /**
   * `plan` has the name and the size of each piece, by the path of its file. A link that is silent
   * for `patience` milliseconds has stalled.
   */
  constructor(home, plan, patience = 15_000) {
    super();
    this.patience = patience;
    this.cacheName = `guesstree ${home.pathname} pieces`;
    for (const [path, listed] of Object.entries(plan)) {
      const pieces = listed.map(([name, size]) => {
        const url = new URL(`data/${name}.bin`, home).href;
        const piece = { url, size, received: 0, failures: 0, rank: RANKS.last };
        if (!this.#pieces.has(url)) this.#pieces.set(url, piece);
        return this.#pieces.get(url);
      });
      this.#files.set(path, pieces);
    }
    this.paths = [...this.#files.keys()];
    this.#surveyed = this.survey();
  }

  /** Find out which pieces the offline copy has. Other tabs add to it, and it may be lost. */
  async survey() {
    const requests = (await this.#inCache((cache) => cache.keys())) ?? [];
    const kept = new Set(requests.map(({ url }) => url));
    for (const piece of this.#pieces.values()) piece.isKept = kept.has(piece.url);
  }

  /** Whether the offline copy has every file. What it cannot take is held in memory. */
  get isAllKept() {
    return [...this.#pieces.values()].every((piece) => piece.isKept);
  }

  isPiece(url) {
    return this.#pieces.has(url);
  }

  has(paths) {
    return !this.#awaited(paths).length;
  }

  /** What holds these files up: the link is `stalled`, one is `missing` on the host, or null. */
  troubleWith(paths) {
    const awaited = this.#awaited(paths);
    if (!awaited.length) return null;
    if (this.#isStalled) return "stalled";
    return awaited.some((piece) => piece.isMissing) ? "missing" : null;
  }

  /** The share of these files' bytes that has come. */
  share(paths) {
    const sum = (pieces, count) => pieces.reduce((total, piece) => total + count(piece), 0);
    const left = sum(this.#awaited(paths), ({ size, received }) => Math.max(size - received, 0));
    return 1 - left / (sum(this.#piecesOf(paths), ({ size }) => size) || 1);
  }

  /** Resolves once these files are on the device. It never gives up. */
  async fetch(paths, when = "now") {
    await this.#surveyed;
    for (const piece of this.#awaited(paths)) {
      piece.rank = Math.min(piece.rank, RANKS[when]);
      if (!piece.isBusy && !this.#queue.includes(piece)) this.#queue.push(piece);
    }
    while (this.#lanes < LANES && this.#queue.length) this.#runLane();
    await this.until(() => this.has(paths));
  }

  /** A file's bytes. With `isPatient` false, this fails if the file is held up. */
  async read(path, { when = "now", isPatient = true } = {}) {
    await this.#surveyed;
    this.fetch([path], when);
    await this.until(() => this.has([path]) || (!isPatient && this.troubleWith([path])));
    if (!this.has([path])) throw new Error(`${path} is ${this.troubleWith([path])}.`);
    return (await this.kept(path))?.arrayBuffer() ?? this.read(path, { when, isPatient });
  }

  /** A file as a response, or null if some of it is not on the device. */
  async kept(path) {
    const pieces = this.#piecesOf([path]);
    const packed = await Promise.all(pieces.map((piece) => piece.held ?? this.#stored(piece)));
    if (packed.includes(null)) return null;
    const type = TYPES[path.split(".").at(-1)] ?? "application/octet-stream";
    const whole = new Blob(await Promise.all(packed.map(unpacked)));
    return new Response(whole, { headers: { "Content-Type": type } });
  }

  /**
   * The address of each of the page's scripts, by name. They run from memory, since a browser that
   * has failed to fetch a module does not try again. Each comes after those that it names.
   */
  async scripts() {
    const sources = JSON.parse(new TextDecoder().decode(await this.read("scripts.json")));
    const urls = {};
    for (const [name, source] of Object.entries(sources)) {
      const linked = source.replace(/"\.\/([\w-]+\.js)"/g, (_, other) => `"${urls[other]}"`);
      const script = `${linked}//# sourceURL=${name}`;
      urls[name] = URL.createObjectURL(new Blob([script], { type: TYPES.js }));
    }
    return urls;
  }

  /** Resolves once `isSo()` is true. That is asked now, and at each change. */
  async until(isSo) {
    while (!isSo()) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  #piecesOf(paths) {
    return paths.flatMap((path) => this.#files.get(path));
  }

  #awaited(paths) {
    return this.#piecesOf(paths).filter((piece) => !piece.isKept && !piece.held);
  }

  /** Fetch the most urgent piece, again and again until none is left. */
  async #runLane() {
    this.#lanes++;
    while (this.#queue.length) {
      const piece = this.#queue.sort((a, b) => a.rank - b.rank).shift();
      piece.isBusy = true;
      const failure = await this.#inTurn(piece, () => this.#obtain(piece).catch((error) => error));
      Object.assign(piece, { isBusy: false, received: 0, isMissing: failure instanceof Missing });
      if (failure) this.#tryAgain(piece);
      this.dispatchEvent(new Event("change"));
      const longest = piece.isMissing ? PAUSE_MS.missing : PAUSE_MS.stalled;
      if (failure) await pause(Math.min(PAUSE_MS.first * 2 ** piece.failures, longest));
    }
    this.#lanes--;
  }

  /** One lost request is no stall, and a missing piece holds up no other. */
  #tryAgain(piece) {
    piece.failures++;
    if (piece.isMissing) [piece.rank, this.#isStalled] = [RANKS.last, false];
    else if (piece.failures > 1) this.#isStalled = true;
    this.#queue.unshift(piece);
  }

  /** Another tab or the service worker may be fetching the piece. One that has frozen is passed. */
  #inTurn(piece, work) {
    const signal = AbortSignal.timeout(this.patience);
    return navigator.locks?.request(piece.url, { signal }, work).catch(work) ?? work();
  }

  async #obtain(piece) {
    if (await this.#stored(piece)) return;
    const bytes = new Uint8Array(await this.#download(piece));
    if (bytes[0] === GZIP_MARK && bytes.length < piece.size) throw new Error("It was cut short.");
    // Gzip has a checksum, which also shows up any page that a host sends in a file's place.
    const isSound = bytes.length === piece.size && (await unpacked(bytes).catch(() => false));
    if (!isSound) throw new Missing();
    const keep = (cache) => cache.put(piece.url, new Response(bytes)).then(() => true);
    piece.isKept = Boolean(await this.#inCache(keep));
    if (!piece.isKept) piece.held = bytes;
  }

  async #download(piece) {
    const [request, chunks] = [new AbortController(), []];
    if (!this.#requests.size) this.#awaitBytes();
    this.#requests.add(request);
    try {
      const cache = piece.failures ? "reload" : "default";
      const reply = await fetch(piece.url, { cache, signal: request.signal });
      if (reply.status >= 500 || reply.status === 429) throw new Error("The host is overloaded.");
      const reader = reply.body.getReader();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        chunks.push(next.value);
        piece.received += next.value.length;
        this.#isStalled = false;
        this.#awaitBytes();
        this.dispatchEvent(new Event("change"));
      }
      return await new Blob(chunks).arrayBuffer();
    } finally {
      this.#requests.delete(request);
      if (!this.#requests.size) clearTimeout(this.#silence);
    }
  }

  /** The link is timed as a whole, since a host may send one piece after another. */
  #awaitBytes() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => {
      this.#isStalled = true;
      for (const request of this.#requests) request.abort();
      this.#requests.clear();
    }, this.patience);
  }

  async #stored(piece) {
    const read = async (cache) => (await cache.match(piece.url))?.arrayBuffer();
    const bytes = await this.#inCache(read);
    piece.isKept = Boolean(bytes);
    return bytes ?? null;
  }

  /** Nothing comes of the work where the cache is full or refused, or where there is none. */
  async #inCache(work) {
    try {
      return await work(await caches.open(this.cacheName));
    } catch {
      return null;
    }
  }
}
