// The site's `static/engine.js`, for other programs.
// `guesstree site` puts PLAN and files.js above this.

const files = new SiteFiles(new URL("../", import.meta.url), PLAN);
const engine = await import((await files.scripts())["engine.js"]);
engine.connect(files);

export const { ask, load, status, Refused, Unavailable } = engine;
