// What the scripts in page and worker take from outside, and what they send each other.

/** A part of JupyterLab, whose own types are not installed here. */
type Lab = any;

/** The size of the compressed kernel, which extension.go puts before the page's scripts. */
declare const KERNEL_BYTES: number;

/** A message of Jupyter's protocol. */
interface JupyterMessage {
  channel: string;
  header: { msg_id: string; msg_type: string; session: string };
  parent_header: { msg_id?: string; session?: string };
  metadata: object;
  content: Record<string, unknown>;
}

/** The browser's files, whole. Paths start at the top of the file panel, with no slash. */
interface Drive {
  stat(path: string): Promise<Entry | null>;
  list(path: string): Promise<string[]>;
  read(path: string): Promise<Uint8Array>;
  write(path: string, bytes: Uint8Array): Promise<void>;
  makeFolder(path: string): Promise<void>;
}

interface Entry {
  isFolder: boolean;
  size: number;
  modified: number;
}

type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; folder: string }
  | { kind: "message"; json: string };

/** The answer to a call of the drive goes to the port that comes with it. */
type FromWorker =
  | { kind: "ready" }
  | { kind: "message"; json: string }
  | { kind: "drive"; method: keyof Drive; args: unknown[] }
  | { kind: "ended"; log: string };

/** The loader that comes with Go, in wasm_exec.js. */
declare class Go {
  env: Record<string, string>;
  importObject: { gojs: Record<string, (sp: number) => void> };
  mem: DataView;
  run(instance: WebAssembly.Instance): Promise<void>;
}
