// Starting Python with guesstree in it. web/bundle.py packs the files that this loads.

const PACKAGES = "/lib/python3.14/site-packages";

/**
 * `bytesOf(path)` gives one of the site's files. Python starts before the last has come.
 * This gives `pyodide`, and the `contents` that web/in_browser.py takes.
 */
export async function startPython(bytesOf) {
  const read = (name) => bytesOf(`engine/${name}`);
  const [pyodide, kernels, contents, ...archives] = await Promise.all([
    startPyodide(read),
    read("kernels.wasm").then(WebAssembly.compile),
    ...["contents.json", "numpy.zip", "guesstree.zip"].map(read),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.registerJsModule("guesstree_host", await hostOf(pyodide, kernels));
  return { pyodide, contents: new TextDecoder().decode(contents) };
}

/** Pyodide fetches two files by itself, and those requests are answered here. */
async function startPyodide(read) {
  const script = async (name) =>
    import(URL.createObjectURL(new Blob([await read(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, glue, lock, interpreter, library] = await Promise.all([
    script("loader.js"),
    script("glue.js"),
    ...["lock.json", "interpreter.wasm", "python.zip"].map(read),
  ]);
  const headers = { "Content-Type": "application/wasm" };
  const own = {
    "pyodide.asm.wasm": new Response(interpreter, { headers }),
    "python_stdlib.zip": new Response(library),
  };
  const browsersFetch = globalThis.fetch;
  globalThis.fetch = async (url) => own[`${url}`.split("/").at(-1)];
  try {
    return await loadPyodide({
      indexURL: `${location.origin}/`,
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
