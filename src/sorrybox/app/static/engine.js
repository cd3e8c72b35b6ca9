/** Starts Python with Sorrybox in it, from the files that the build put in engine/. For a worker only. */

const FOLDER = new URL("../engine/", import.meta.url).href;
const PROGRESS_STEPS = 25;
const TAR_BLOCK = 512;

/** @typedef {{loaded: number, total: number}} Progress in bytes of the engine's large files */

/**
 * @param {(progress: Progress) => void} progressed
 * @param {(error: unknown) => void} crashed called if Python breaks down later, for good
 * @returns {Promise<any>} Pyodide
 */
export async function loadEngine(progressed, crashed) {
  const [about, { loadPyodide }] = await Promise.all([
    download("about.json").then((response) => response.json()),
    import(`${FOLDER}pyodide.mjs`),
  ]);
  const broken = watchLoading(about.sizes, progressed);
  const archives = Promise.all(about.archives.map(readArchive));
  const starting = loadPyodide({
    indexURL: FOLDER,
    lockFileContents: about.lock,
    enableRunUntilComplete: false,
  });
  const [python, contents] = await Promise.race([Promise.all([starting, archives]), broken]);
  for (const archive of contents) unpack(archive, python.FS, python._api.sitePackages);
  python._api.on_fatal = crashed;
  return python;
}

const plainFetch = fetch.bind(globalThis);

/** @param {string | URL} name */
async function download(name) {
  const response = await plainFetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/**
 * Pyodide fetches its own files, tells no progress, and only logs a failure and then waits for ever.
 * So this stands between it and the browser.
 * @param {Record<string, number>} sizes
 * @param {(progress: Progress) => void} progressed
 * @returns {Promise<never>} rejected if a file does not arrive whole, or the browser can't run it
 */
function watchLoading(sizes, progressed) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const step = () => Math.floor((PROGRESS_STEPS * loaded) / total);
  /** @param {Response} copy */
  async function count(copy) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (copy.body).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const before = step();
      loaded += part.value.length;
      if (step() > before) progressed({ loaded, total });
    }
  }
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    /** @param {unknown} error */
    function fail(error) {
      reject(error);
      return new Promise(() => {});
    }
    globalThis.fetch = async (address) => {
      const response = await download(String(address)).catch(fail);
      count(response.clone()).catch(reject);
      return response;
    };
    WebAssembly.instantiateStreaming = async (source, imports) =>
      instantiate(asWebAssembly(await source), imports).catch(fail);
  });
}

/**
 * Not every file host knows the type. A response that has it is left alone, so the browser can cache its code.
 * @param {Response} response
 */
function asWebAssembly(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** @param {string} name of a gzipped tar file */
async function readArchive(name) {
  const { body } = await fetch(FOLDER + name);
  const plain = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

/**
 * The files stay where they are in the archive's memory: far quicker than Python's own tarfile.
 * @param {Uint8Array} archive in the ustar format, with plain files only
 * @param {any} files Emscripten's file system
 * @param {string} root
 */
function unpack(archive, files, root) {
  const decoder = new TextDecoder();
  /** @param {number} start @param {number} length */
  const field = (start, length) => decoder.decode(archive.subarray(start, start + length)).split("\0")[0];
  for (let header = 0; archive[header]; ) {
    const path = [root, field(header + 345, 155), field(header, 100)].filter(Boolean).join("/");
    const [start, size] = [header + TAR_BLOCK, Number.parseInt(field(header + 124, 12), 8)];
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, archive.subarray(start, start + size), { canOwn: true });
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}
