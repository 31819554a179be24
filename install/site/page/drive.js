// The files of the file panel, as the kernel's worker asks for them.

/**
 * @param {Uint8Array} bytes
 * @returns {string | null} their text, or null if they are not UTF-8
 */
function asText(bytes) {
  try {
    return new TextDecoder("utf-8", {fatal: true, ignoreBOM: true}).decode(bytes);
  } catch {
    return null;
  }
}

/** @param {Uint8Array} bytes */
function asBase64(bytes) {
  const piece = 8192; // A call takes only so many arguments.
  let characters = "";
  for (let at = 0; at < bytes.length; at += piece) {
    characters += String.fromCharCode(...bytes.subarray(at, at + piece));
  }
  return btoa(characters);
}

/**
 * @param {Lab} app
 * @returns {Drive}
 */
function openDrive(app) {
  const contents = app.serviceManager.contents;

  /**
   * JupyterLite takes a new path with no extension for a folder, and leaves a stray file in it.
   * So such a one is made under another name, and then moved.
   * @param {string} path
   * @param {object} model
   */
  async function put(path, model) {
    if (/[^/]\.[^/]*$/.test(path)) {
      await contents.save(path, model);
      return;
    }
    const draft = `.corebook-${Math.random().toString(36).slice(2)}.tmp`;
    await contents.save(draft, model);
    await contents.rename(draft, path);
  }

  return {
    async stat(path) {
      if (path === "") return {isFolder: true, size: 0, modified: 0};
      const model = await contents.get(path, {content: false}).catch(() => null); // It has no error for "missing".
      if (!model) return null;
      return {isFolder: model.type === "directory", size: model.size ?? 0, modified: Date.parse(model.last_modified)};
    },
    async list(path) {
      const folder = await contents.get(path, {content: true});
      return folder.content.map((/** @type {{name: string}} */ entry) => entry.name);
    },
    // A download has a file's own bytes, where its model would have them decoded as UTF-8.
    async read(path) {
      const address = await contents.getDownloadUrl(path);
      try {
        const response = await fetch(address, {cache: "no-cache"});
        if (!response.ok) throw new Error(response.statusText);
        return new Uint8Array(await response.arrayBuffer());
      } finally {
        URL.revokeObjectURL(address);
      }
    },
    write(path, bytes) {
      const text = asText(bytes);
      const body = text === null ? {format: "base64", content: asBase64(bytes)} : {format: "text", content: text};
      const mimetype = app.docRegistry.getFileTypesForPath(path)[0]?.mimeTypes[0] ?? "application/octet-stream";
      return put(path, {type: "file", mimetype, ...body});
    },
    makeFolder: path => put(path, {type: "directory", format: "json", mimetype: "", content: null}),
  };
}
