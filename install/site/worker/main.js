// Runs the Go program of cmd/web. Before this script come Go's wasm_exec.js, which
// defines fs, process and path with methods that refuse, and files.js.

/** A built-in function that cannot be stopped may take this much, and no more: the page must survive. */
const MAX_MEMORY = 1 << 30;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
const tellPage = (message, transfer = []) => postMessage(message, {transfer});

/**
 * @param {keyof Drive} method
 * @returns {(...args: unknown[]) => Promise<never>} that method of the page's drive
 */
function driveMethod(method) {
  return (...args) => new Promise((resolve, reject) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = ({data}) => {
      port1.close();
      if (data.code) reject(systemError(data.code));
      else resolve(/** @type {never} */ (data.value));
    };
    tellPage({kind: "drive", method, args}, [port2]);
  });
}

/** What the program has written to standard error, which says why it ended if it does. */
let errorLog = "";

/** @param {string} folder */
function installFiles(folder) {
  const {fs, process, path} = /** @type {Lab} */ (globalThis);
  const files = new Files({
    stat: driveMethod("stat"), list: driveMethod("list"), read: driveMethod("read"), write: driveMethod("write"),
    makeFolder: driveMethod("makeFolder"),
  }, folder);
  fs.constants = OPEN_FLAGS;
  fs.writeSync = (/** @type {number} */ _, /** @type {Uint8Array} */ bytes) => {
    errorLog += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  for (const name of Object.getOwnPropertyNames(Files.prototype).filter(name => name !== "constructor")) {
    fs[name] = (/** @type {Lab[]} */ ...args) => {
      const done = args.pop();
      if (name === "write" && args[0] <= 2) return done(null, fs.writeSync(args[0], args[1]));
      Reflect.get(files, name).apply(files, args).then(
        (/** @type {unknown} */ value) => done(null, value),
        (/** @type {{code?: unknown}} */ error) => done(typeof error.code === "string" ? error : systemError("EIO")));
    };
  }
  process.cwd = () => "/" + folder;
  path.resolve = (/** @type {string} */ name) => "/" + drivePath(folder, name);
}

/** @type {(json: string) => void} */
let deliver;

/**
 * @param {WebAssembly.Module} module
 * @param {string} folder
 */
async function runKernel(module, folder) {
  installFiles(folder);
  Reflect.set(globalThis, "page", {
    send: (/** @type {string} */ json) => tellPage({kind: "message", json}),
    listen(/** @type {typeof deliver} */ listener) {
      deliver = listener;
      tellPage({kind: "ready"});
    },
  });
  const go = new Go();
  go.env = {HOME: "/"};
  const imports = go.importObject.gojs;
  const memoryGrew = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = sp => {
    memoryGrew(sp);
    if (go.mem.byteLength > MAX_MEMORY) throw new Error("out of memory");
  };
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}

/** @param {unknown} error */
const reportEnd = error => tellPage({kind: "ended", log: errorLog + String(error ?? "")});

// Go goes on inside whichever callback woke it last, so it can fail in any of them.
addEventListener("unhandledrejection", event => reportEnd(event.reason));

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ {data}) => {
  if (data.kind === "start") runKernel(data.module, data.folder).then(reportEnd);
  if (data.kind === "message") deliver(data.json);
});
