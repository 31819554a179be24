// Fetches and compiles the kernel, once for all notebooks of the page.

/** @type {Promise<WebAssembly.Module> | null} */
let compiledKernel = null;

/**
 * After a failure, the next call tries again.
 * @param {URL} address
 */
function loadKernel(address) {
  compiledKernel ??= downloadKernel(address).catch(error => {
    compiledKernel = null;
    throw error;
  });
  return compiledKernel;
}

/** JupyterLab's own notifications will not do: one that is dismissed too soon stays for good. */
function showProgress() {
  const label = document.createElement("label");
  const bar = document.createElement("progress");
  bar.max = KERNEL_BYTES;
  label.append("Loading Corebook ", bar);
  label.style.cssText = `position: fixed; right: 48px; bottom: 40px; z-index: 10000; padding: 12px 16px;
    font: var(--jp-ui-font-size2) var(--jp-ui-font-family); color: var(--jp-ui-font-color1);
    background: var(--jp-layout-color1); box-shadow: var(--jp-elevation-z6); pointer-events: none`;
  document.body.append(label);
  return {label, bar};
}

/** @param {URL} address */
async function downloadKernel(address) {
  const {label, bar} = showProgress();
  const meter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(`the site answered ${response.status}`);
    // The file is unpacked here, as not every host compresses WebAssembly.
    const code = response.body.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compileStreaming(new Response(code, {headers: {"Content-Type": "application/wasm"}}));
  } finally {
    label.remove();
  }
}
