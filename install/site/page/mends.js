// Where JupyterLite treats a file otherwise than Jupyter's server does, and a user would notice.

/**
 * JupyterLite decodes an uploaded text file as UTF-8, which would spoil a warrior that Notepad saved
 * otherwise. It goes by the name in the model, and without one keeps the bytes.
 * @param {Lab} contents
 */
function keepUploadsWhole(contents) {
  const save = contents.save.bind(contents);
  contents.save = (/** @type {string} */ path, /** @type {Lab} */ model) => {
    if (model?.format !== "base64" || !model.name || model.chunk) return save(path, model);
    const isText = asText(Uint8Array.from(atob(model.content), c => c.charCodeAt(0))) !== null;
    const nameless = {type: model.type, format: model.format, content: model.content};
    return save(path, isText ? model : nameless);
  };
}

/**
 * A notebook file holds a long output as a list of lines. The server joins them; JupyterLite
 * does not, so they would show with commas between them.
 * @param {Lab} contents
 */
function joinOutputLines(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (/** @type {string} */ path, /** @type {Lab} */ options) => {
    const model = await get(path, options);
    /** @type {{outputs?: {data?: Record<string, unknown>}[]}[]} */
    const cells = model.type === "notebook" && Array.isArray(model.content?.cells) ? model.content.cells : [];
    for (const {data = {}} of cells.flatMap(cell => cell.outputs ?? [])) {
      for (const [type, value] of Object.entries(data)) {
        if (Array.isArray(value) && !type.endsWith("json")) data[type] = value.join("");
      }
    }
    return model;
  };
}

/**
 * JupyterLite finds a running session by its name, so de/03-gnom.ipynb would take over that of
 * 03-gnom.ipynb. A session starts under its path instead; JupyterLab names it afterwards.
 * @param {Lab} sessions
 */
function keepSessionsApart(sessions) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (/** @type {Lab} */ model, /** @type {Lab} */ options) =>
    startNew({...model, name: model.path}, options);
}
