// Fetches and compiles the kernel, once for all notebooks of the page.

/** @type {Promise<WebAssembly.Module> | null} */
let compiledKernel = null;

/**
 * After a failure, the next call tries again.
 * @param {URL} address
 * @param {Lab} notifications
 */
function loadKernel(address, notifications) {
  compiledKernel ??= downloadKernel(address, notifications).catch(error => {
    compiledKernel = null;
    throw error;
  });
  return compiledKernel;
}

/**
 * @param {URL} address
 * @param {Lab} notifications
 */
async function downloadKernel(address, notifications) {
  const id = notifications.emit("Loading Corebook", "in-progress", {autoClose: false});
  let received = 0;
  let shown = 0;
  const meter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      const percent = Math.floor(100 * received / KERNEL_BYTES);
      if (percent > shown) notifications.update({id, message: `Loading Corebook: ${percent}%`});
      shown = percent;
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
    notifications.dismiss(id);
  }
}
