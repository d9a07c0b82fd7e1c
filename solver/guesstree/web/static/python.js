// Starting Python with guesstree in it. web/bundle.py packs the files that this loads.

import { bytesOf, responseOf, urlOf } from "./files.js";

const PACKAGES = "/lib/python3.14/site-packages";
const [SHIPPED_TREES, OWN_TREES] = [`${PACKAGES}/guesstree/artifacts/trees`, "/trees"];

/**
 * `engine` is that of options.json, and `onProgress` hears what share of it has been fetched.
 * This gives `pyodide`, and what is `offered` in the form that web/in_browser.py takes.
 */
export async function startPython(engine, onProgress = () => {}) {
  let fetched = 0;
  const fetchFile = (path) =>
    bytesOf(path, (count) => onProgress((fetched += count) / engine.bytes));
  const { files, trees, built_in } = engine;
  // The kernels are small and come first, so that a browser that cannot run them fetches no more.
  const kernels = await WebAssembly.compile(await fetchFile(files.kernels));
  const [pyodide, numpy, guesstree, ...treeFiles] = await Promise.all([
    startPyodide(files, fetchFile),
    fetchFile(files.numpy).then(unpacked),
    fetchFile(files.guesstree).then(unpacked),
    ...trees.map(({ file }) => fetchFile(file)),
  ]);

  for (const archive of [numpy, guesstree]) {
    pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  }
  const paths = trees.map(({ name, shipped }, at) =>
    shipped ? `${SHIPPED_TREES}/${name}.json` : `${OWN_TREES}/${at}.json`,
  );
  for (const folder of [SHIPPED_TREES, OWN_TREES]) pyodide.FS.mkdirTree(folder);
  paths.forEach((path, at) => pyodide.FS.writeFile(path, new Uint8Array(treeFiles[at])));
  pyodide.registerJsModule("guesstree_host", await hostOf(pyodide, kernels));
  const named = trees.map(({ name }, at) => [name, paths[at]]);
  return { pyodide, offered: JSON.stringify({ trees: named, built_in }) };
}

const unpacked = (bytes) =>
  new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();

/** Pyodide fetches two files by itself, and those requests are answered here. */
async function startPyodide(files, fetchFile) {
  const own = {
    "pyodide.asm.wasm": fetchFile(files.interpreter),
    "python_stdlib.zip": fetchFile(files.python).then(unpacked),
  };
  const script = (path) => fetchFile(path).then(() => import(urlOf(path)));
  const [{ loadPyodide }, glue, lock] = await Promise.all([
    script(files.loader),
    script(files.glue),
    fetchFile(files.lock),
    ...Object.values(own),
  ]);
  const browsersFetch = globalThis.fetch;
  globalThis.fetch = async (url, ...rest) => {
    const name = `${url}`.split("/").at(-1);
    return name in own ? responseOf(name, await own[name]) : browsersFetch(url, ...rest);
  };
  try {
    return await loadPyodide({
      indexURL: urlOf("data/").href,
      createPyodideModule: glue.default,
      lockFileContents: new TextDecoder().decode(lock),
    });
  } finally {
    globalThis.fetch = browsersFetch;
  }
}

/** What kernels/browser.py and rules/tiling.py import. The kernels work in Python's own memory. */
async function hostOf(pyodide, kernels) {
  const memory = pyodide._module.memory;
  const stack = new WebAssembly.Global({ value: "i32", mutable: true });
  const env = { __linear_memory: memory, __stack_pointer: stack };
  const { exports } = await WebAssembly.instantiate(kernels, { env });
  return {
    /** `block` has room for the result and an exception, and then the arguments. */
    run_kernel(stackTop, search, block, size) {
      stack.value = stackTop;
      const numbers = new BigInt64Array(memory.buffer, block, size).slice(2);
      return exports.guesstree_run(block, block + 8, search, ...numbers);
    },
    first_cluster: (text) => new Intl.Segmenter().segment(text).containing(0).segment,
  };
}
