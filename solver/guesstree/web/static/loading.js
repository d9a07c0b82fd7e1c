// How the static site starts, and the line that says how far it has got. This is written into the
// page, below EDITION, PLAN and files.js, so it runs whatever becomes of the link afterwards.

/** How long the first advice has the network to itself. */
const HEAD_START_MS = 300;

const { site, patience } = document.documentElement.dataset;
const files = new SiteFiles(new URL("./", location), PLAN, patience && Number(patience));
const PAGE = ["scripts.json", "options.json"];

const line = document.getElementById("loading");
const [words, figure, reload, bar] = line.children;

/** `page` is `loading`, `ready` or `failed`. `offline` is as editions.js tells it. */
const known = { page: "loading", solver: null, offline: null };

/** The name of the state, its words, and the share that has come if that is worth showing. */
function stateNow() {
  const { page, solver, offline } = known;
  const trouble = files.troubleWith(page === "loading" ? PAGE : files.paths);
  if (page === "failed") return ["failed", "This browser is too old for the page."];
  if (trouble === "missing") return ["missing", "A file is missing from the site."];
  if (trouble || offline === "stalled") return ["stalled", "No connection. Waiting to go on…"];
  if (page === "loading") return ["fetching", "Loading the page…"];
  if (solver?.state === "failed") return ["failed", "The full solver cannot run here."];
  if (offline === "ready") return ["ready", "Ready offline"];
  if (solver && solver.state !== "ready") {
    if (solver.progress === 1) return ["fetching", "Starting the solver…", 1];
    return ["fetching", "Loading the solver…", solver.progress];
  }
  if (offline === "impossible") {
    const why = isSecureContext ? "No offline copy can be kept." : "Offline use needs HTTPS.";
    return ["online", `Ready. ${why}`];
  }
  return ["keeping", "Ready. Saving for offline use…", files.share(files.paths)];
}

function show(news) {
  Object.assign(known, news);
  const [state, text, share] = stateNow();
  line.dataset.state = state;
  if (words.textContent !== text) words.textContent = text;
  figure.textContent = share < 1 ? ` ${Math.floor(share * 100)}%` : "";
  reload.hidden = state !== "missing";
  bar.hidden = share === undefined;
  bar.value = share ?? 0;
}

async function start() {
  await files.fetch(PAGE);
  const scripts = await files.scripts();
  const [engine, device, editions] = await Promise.all(
    ["engine.js", "device.js", "editions.js"].map((name) => import(scripts[name])),
  );
  engine.connect(files);
  device.connect(files);
  editions.watchEditions(EDITION);
  await import(scripts["main.js"]);
  show({ page: "ready", solver: site === "whole" ? engine.status : null });

  await pause(HEAD_START_MS);
  engine.status.addEventListener("change", () => show());
  if (site === "whole") engine.load();
  await editions.keepOffline(files, (offline) => show({ offline }));
}

reload.onclick = () => location.reload();
files.addEventListener("change", () => show());
start().catch((failure) => {
  show({ page: "failed" });
  throw failure;
});
