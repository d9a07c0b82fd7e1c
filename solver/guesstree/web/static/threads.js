// Questions from one thread to another, each with one answer.

/** Put a question to a worker or, from within one, to `self`. */
export function askOf(other, question) {
  const { port1, port2 } = new MessageChannel();
  other.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

/** In a worker, the bytes of one of the site's files. The page fetches them. */
export async function bytesOf(path) {
  const bytes = await askOf(self, { file: path });
  if (!bytes) throw new Error(`${path} is held up.`);
  return bytes;
}

export const jsonOf = async (path) => JSON.parse(new TextDecoder().decode(await bytesOf(path)));

/** Answer a worker's `bytesOf` with what `read(path)` gives. */
export function lendFiles(worker, read) {
  worker.addEventListener("message", async ({ data: { file }, ports: [port] }) => {
    if (!file) return;
    const bytes = await read(file).catch(() => null);
    port.postMessage(bytes, bytes ? [bytes] : []);
  });
}
