// Registers the kernel with JupyterLite.

const SCRIPT_ADDRESS = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @param {string} name of a file beside this script */
const beside = name => new URL(name, SCRIPT_ADDRESS);

/**
 * @param {Lab} app
 * @param {Lab} specs
 * @param {Lab} client
 * @param {Lab} BaseKernel
 */
function registerKernel(app, specs, client, BaseKernel) {
  const load = () => loadKernel(beside("kernel.bin"));
  const drive = openDrive(app);
  /** @type {Map<string, WorkerKernel>} */
  const running = new Map();

  /** @param {Lab} options */
  async function create(options) {
    const kernel = new WorkerKernel({
      load, drive, workerScript: beside("worker.js"), folder: options.location, send: options.sendMessage,
    });
    running.set(options.id, kernel);
    const shell = new BaseKernel(options);
    // This returns at once, so requests wait in the kernel's own queue, as they do without a browser.
    shell.handleMessage = async (/** @type {JupyterMessage} */ message) => kernel.receive(message);
    shell.disposed.connect(() => {
      kernel.end();
      running.delete(options.id);
    });
    return shell;
  }

  // JupyterLite's own interrupt only drops waiting cells, and tells no kernel.
  const interrupt = client.interrupt.bind(client);
  client.interrupt = async (/** @type {string} */ id) => running.has(id) ? running.get(id)?.interrupt() : interrupt(id);

  const resources = {"logo-svg": beside("logo-svg.svg").href, "logo-64x64": beside("logo-64x64.png").href};
  const spec = {name: "corebook", display_name: "Corebook", language: "javascript", argv: [], resources};
  specs.register({spec, create});
}

/**
 * Shows the file that the address names, which the tabs of the last visit might cover.
 * If there are none of either, it opens the site's first notebook.
 * @param {Lab} app
 * @param {string} firstNotebook
 */
async function openAtFirst(app, firstNotebook) {
  const [visit] = performance.getEntriesByType("navigation"); // JupyterLite takes the path out of the address.
  await app.restored;
  const isBare = ![...app.shell.widgets("main")].some(widget => widget.context);
  const path = new URL(visit.name).searchParams.get("path") ?? (isBare ? firstNotebook : "");
  if (path) await app.commands.execute("docmanager:open", {path});
}

/**
 * On a tablet the file panel would take a third of the width, so it folds away when a notebook has opened.
 * @param {Lab} shell
 */
function foldPanelIfNarrow(shell) {
  const wideEnough = 1000; // pixels
  shell.currentChanged.connect(async (/** @type {Lab} */ _, /** @type {Lab} */ {newValue}) => {
    if (innerWidth >= wideEnough || !newValue?.sessionContext) return;
    await newValue.sessionContext.ready; // Until then, JupyterLite may open the panel to show the file.
    shell.collapseLeft();
  });
}

/** @param {(name: string) => Promise<Lab>} borrow */
async function kernelPlugin(borrow) {
  const [lite, {PageConfig}] = await Promise.all(["@jupyterlite/services", "@jupyterlab/coreutils"].map(borrow));
  return {
    id: "corebook-kernel:kernel",
    description: "Runs Corebook in the browser.",
    autoStart: true,
    requires: [lite.IKernelSpecs, lite.IKernelClient],
    activate(/** @type {Lab} */ app, /** @type {Lab} */ specs, /** @type {Lab} */ client) {
      registerKernel(app, specs, client, lite.BaseKernel);
      keepUploadsWhole(app.serviceManager.contents);
      joinOutputLines(app.serviceManager.contents);
      keepSessionsApart(app.serviceManager.sessions);
      foldPanelIfNarrow(app.shell);
      openAtFirst(app, PageConfig.getOption("corebookFirstNotebook"));
    },
  };
}

offerPlugin("corebook-kernel", kernelPlugin);
