/**
 * JupyterLab loads an extension as a module-federation container, an object with init and get.
 * Ours borrow all that they need from the page, and so have no build.
 * @param {string} extension its name in package.json
 * @param {(borrow: (name: string) => Promise<Lab>) => Promise<object>} makePlugin
 */
function offerPlugin(extension, makePlugin) {
  /** @type {Lab} */
  let shared;
  (/** @type {Lab} */ (window)._JUPYTERLAB ??= {})[extension] = {
    init(/** @type {Lab} */ scope) {
      shared = scope;
    },
    async get() {
      const plugin = await makePlugin(async name => (await Object.values(shared[name])[0].get())());
      return () => ({__esModule: true, default: plugin});
    },
  };
}
