// The kernel as JupyterLite sees it. All answers come from the Go program in a worker.
// Only when that cannot answer, because it is not there yet or had to be ended, does this file.

/** How long a cell has to obey Stop, in milliseconds, before its worker is ended. */
const STOP_PATIENCE = 800;

const VARIABLES_LOST = "so the kernel was restarted and its variables are gone. " +
  "Your notebook and files are kept: run the cells above again.";

/**
 * @typedef {object} Surroundings
 * @property {() => Promise<WebAssembly.Module>} load
 * @property {URL} workerScript
 * @property {Drive} drive
 * @property {string} folder of the notebook
 * @property {(message: JupyterMessage) => void} send to the front end
 */

class WorkerKernel {
  /** @type {Promise<Record<string, unknown>> | null} what every kernel of this page says of itself */
  static #info = null;

  /** @type {Surroundings} */
  #surroundings;
  /** @type {Worker | null} */
  #worker = null;
  #ready = false;
  /** @type {Map<string | undefined, JupyterMessage>} the requests that are not done, oldest first, by id */
  #requests = new Map();
  /** @type {number | undefined} */
  #stopTimer;
  /** What the next cell must say, as no cell was running when it happened. */
  #news = "";

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.#surroundings = surroundings;
  }

  /**
   * A reload opens all the notebooks that were open, and each asks two questions at once. A tablet
   * has no room for so many workers, so those are answered without one until there is work.
   * @param {JupyterMessage} message
   */
  receive(message) {
    const type = message.header.msg_type;
    if (!this.#worker && type === "kernel_info_request") this.#introduce(message);
    else if (!this.#worker && type === "history_request") this.#finish(message, {status: "ok", history: []});
    else this.#forward(message);
  }

  /** @param {JupyterMessage} message */
  #forward(message) {
    if (message.channel !== "stdin") this.#requests.set(message.header.msg_id, message);
    if (this.#ready) this.#post(message);
    if (!this.#worker) this.#start();
  }

  /**
   * One short-lived worker answers this for all kernels.
   * @param {JupyterMessage} request
   */
  async #introduce(request) {
    WorkerKernel.#info ??= new Promise(resolve => {
      const asked = new WorkerKernel({...this.#surroundings, send({header, content}) {
        if (header.msg_type !== "kernel_info_reply") return;
        asked.end();
        if (content.status !== "ok") WorkerKernel.#info = null;
        resolve(content);
      }});
      asked.#forward(request);
    });
    this.#finish(request, await WorkerKernel.#info);
    const [cell] = this.#cells();
    if (cell) this.#answer(cell, "iopub", "status", {execution_state: "busy"});
  }

  interrupt() {
    const [cell] = this.#cells();
    if (!cell) return;
    if (!this.#ready) {
      this.#refuse(this.#cells(), "Interrupted", "stopped before it started");
      return;
    }
    const header = {...cell.header, msg_id: `${cell.header.msg_id}-stop`, msg_type: "interrupt_request"};
    this.#post({channel: "control", header, parent_header: {}, metadata: {}, content: {}});
    this.#stopTimer ??= setTimeout(() => this.#lose("The cell could not be stopped in time"), STOP_PATIENCE);
  }

  end() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#ready = false;
    this.#forgetStop();
  }

  #cells() {
    return [...this.#requests.values()].filter(request => request.header.msg_type === "execute_request");
  }

  #forgetStop() {
    clearTimeout(this.#stopTimer);
    this.#stopTimer = undefined;
  }

  /** @param {JupyterMessage} message */
  #post(message) {
    this.#worker?.postMessage({kind: "message", json: JSON.stringify(message)});
  }

  #start() {
    const {load, workerScript, folder} = this.#surroundings;
    const worker = new Worker(workerScript);
    this.#worker = worker;
    /** @param {string} log */
    const ended = log => {
      if (worker === this.#worker) this.#ended(log);
    };
    worker.onerror = event => ended(event.message ?? "its script did not load");
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ {data, ports}) => {
      if (worker !== this.#worker) return;
      if (data.kind === "ready") this.#begin();
      if (data.kind === "message") this.#relay(JSON.parse(data.json));
      if (data.kind === "drive") this.#callDrive(data.method, data.args, ports[0]);
      if (data.kind === "ended") ended(data.log);
    };
    load().then(module => worker.postMessage({kind: "start", module, folder})).catch(error => ended(error.message));
  }

  #begin() {
    this.#ready = true;
    for (const request of this.#requests.values()) this.#post(request);
  }

  /** @param {JupyterMessage} message */
  #relay(message) {
    const request = this.#requests.get(message.parent_header.msg_id);
    const type = message.header.msg_type;
    if (!request) return; // It answers our own interrupt_request.
    if (type === "status" && message.content.execution_state === "idle") {
      this.#requests.delete(request.header.msg_id);
      // Stop may be pressed until now, even after the cell's reply.
      if (request.header.msg_type === "execute_request") this.#forgetStop();
    }
    message.header.session = request.header.session; // JupyterLite finds the front end by this.
    this.#surroundings.send(message);
    if (type === "execute_input" && this.#news) {
      this.#answer(request, "iopub", "stream", {name: "stderr", text: this.#news + "\n"});
      this.#news = "";
    }
  }

  /**
   * @param {keyof Drive} method
   * @param {unknown[]} args
   * @param {MessagePort} port
   */
  async #callDrive(method, args, port) {
    try {
      port.postMessage({value: await Reflect.apply(this.#surroundings.drive[method], null, args)});
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      port.postMessage({code: full ? "ENOSPC" : "EIO"});
    }
  }

  /** @param {string} log the last words of the worker */
  #ended(log) {
    console.error(log);
    const firstLine = log.trim().split("\n")[0];
    if (!this.#ready) {
      this.end();
      const advice = "Check the connection and reload the page; a browser from before 2023 is too old.";
      this.#refuse([...this.#requests.values()], "Error", `Corebook could not be loaded (${firstLine}). ${advice}`);
    } else if (/call stack|recursion|recurses/i.test(log)) {
      this.#lose("The cell nested its calls or data too deeply for a browser");
    } else if (/out of memory/i.test(log)) {
      this.#lose("The cell ran out of memory");
    } else {
      this.#lose(`The kernel failed (${firstLine})`);
    }
  }

  /**
   * Ends a worker that had variables. The next request starts another.
   * @param {string} cause
   */
  #lose(cause) {
    this.end();
    const news = `${cause}, ${VARIABLES_LOST}`;
    if (this.#cells().length === 0) this.#news = news;
    this.#refuse([...this.#requests.values()], "KernelRestarted", news);
  }

  /**
   * The first cell among the requests shows the error, and those behind it are not run.
   * @param {JupyterMessage[]} requests
   * @param {string} name
   * @param {string} message
   */
  #refuse(requests, name, message) {
    const error = {ename: name, evalue: message, traceback: [`${name}: ${message}`]};
    const [firstCell] = this.#cells();
    for (const request of requests) {
      const status = request === firstCell ? "error" : "aborted";
      if (request === firstCell) this.#answer(request, "iopub", "error", error);
      this.#finish(request, {status, execution_count: null, ...error});
    }
  }

  /**
   * @param {JupyterMessage} request
   * @param {Record<string, unknown>} reply
   */
  #finish(request, reply) {
    this.#answer(request, request.channel, request.header.msg_type.replace("_request", "_reply"), reply);
    this.#answer(request, "iopub", "status", {execution_state: "idle"});
    this.#requests.delete(request.header.msg_id);
  }

  /**
   * @param {JupyterMessage} request
   * @param {string} channel
   * @param {string} type
   * @param {Record<string, unknown>} content
   */
  #answer(request, channel, type, content) {
    const header = {...request.header, msg_id: `${request.header.msg_id}-${type}`, msg_type: type};
    this.#surroundings.send({channel, header, parent_header: request.header, metadata: {}, content});
  }
}
