// The part of Node's fs that the kernel calls through Go's os package, on top of a Drive.
// An open file is held in memory, and goes to the drive whole when it is synced or closed.

const OPEN_FLAGS = {O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536};

/** @param {string} code that Go turns into an errno */
const systemError = code => Object.assign(new Error(code), {code});

/**
 * @param {string} folder where relative paths start
 * @param {string} path
 * @returns {string} the path as a Drive takes it
 */
function drivePath(folder, path) {
  const names = [];
  for (const name of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

/** @param {Entry} entry */
function nodeStats({isFolder, size, modified}) {
  return {
    mode: isFolder ? 0o40777 : 0o100666, size, atimeMs: modified, mtimeMs: modified, ctimeMs: modified,
    dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, isDirectory: () => isFolder,
  };
}

class OpenFile {
  /** @type {Uint8Array} */
  #room = new Uint8Array();
  position = 0;
  changed = false;

  /**
   * @param {string} path
   * @param {Entry} entry
   */
  constructor(path, entry) {
    this.path = path;
    this.entry = {...entry, size: 0};
  }

  get bytes() {
    return this.#room.subarray(0, this.entry.size);
  }

  /** @param {number} size */
  resize(size) {
    if (size > this.#room.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.#room.length));
      larger.set(this.bytes);
      this.#room = larger;
    }
    this.#room.fill(0, size, this.entry.size);
    this.entry.size = size;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  put(bytes, at) {
    this.resize(Math.max(this.entry.size, at + bytes.length));
    this.#room.set(bytes, at);
  }
}

/** Each public method is the one of Node's fs, but returns a promise. */
class Files {
  #drive;
  #folder;
  /** @type {Map<number, OpenFile>} */
  #open = new Map();
  #lastDescriptor = 2;

  /**
   * @param {Drive} drive
   * @param {string} folder
   */
  constructor(drive, folder) {
    this.#drive = drive;
    this.#folder = folder;
  }

  /** @param {string} name */
  async #find(name) {
    const path = drivePath(this.#folder, name);
    // JupyterLite would read "a%20b" as "a b", and cannot open a file named "100%".
    if (path.includes("%")) throw systemError("EINVAL");
    return {path, entry: await this.#drive.stat(path)};
  }

  /** @param {string} name */
  async #existing(name) {
    const {path, entry} = await this.#find(name);
    if (!entry) throw systemError("ENOENT");
    return {path, entry};
  }

  /** @param {string} path that is to be made */
  async #checkParent(path) {
    const {entry} = await this.#existing(`/${path}/..`);
    if (!entry.isFolder) throw systemError("ENOTDIR");
  }

  /** @param {number} descriptor */
  #file(descriptor) {
    const file = this.#open.get(descriptor);
    if (!file) throw systemError("EBADF");
    return file;
  }

  /**
   * @param {string} name
   * @param {number} flags
   */
  async open(name, flags) {
    const {O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_DIRECTORY} = OPEN_FLAGS;
    const {path, entry} = await this.#find(name);
    if (!entry && !(flags & O_CREAT)) throw systemError("ENOENT");
    if (entry && flags & O_EXCL) throw systemError("EEXIST");
    if (entry?.isFolder && flags & (O_WRONLY | O_RDWR)) throw systemError("EISDIR");
    if (!entry?.isFolder && flags & O_DIRECTORY) throw systemError("ENOTDIR");
    if (!entry) await this.#checkParent(path);

    const file = new OpenFile(path, entry ?? {isFolder: false, size: 0, modified: Date.now()});
    file.changed = !entry || Boolean(flags & O_TRUNC);
    if (!file.changed && !file.entry.isFolder) file.put(await this.#drive.read(path), 0);
    if (flags & O_APPEND) file.position = file.entry.size;
    this.#lastDescriptor++;
    this.#open.set(this.#lastDescriptor, file);
    return this.#lastDescriptor;
  }

  /**
   * @param {number} descriptor
   * @param {Uint8Array} buffer
   * @param {number} offset
   * @param {number} length
   * @param {number | null} position
   */
  async read(descriptor, buffer, offset, length, position) {
    const file = this.#file(descriptor);
    const bytes = file.bytes.subarray(position ?? file.position).subarray(0, length);
    buffer.set(bytes, offset);
    if (position === null) file.position += bytes.length;
    return bytes.length;
  }

  /**
   * @param {number} descriptor
   * @param {Uint8Array} buffer
   * @param {number} offset
   * @param {number} length
   * @param {number | null} position
   */
  async write(descriptor, buffer, offset, length, position) {
    const file = this.#file(descriptor);
    file.put(buffer.subarray(offset, offset + length), position ?? file.position);
    file.changed = true;
    if (position === null) file.position += length;
    return length;
  }

  /**
   * @param {number} descriptor
   * @param {number} size
   */
  async ftruncate(descriptor, size) {
    const file = this.#file(descriptor);
    file.resize(size);
    file.changed = true;
  }

  /** @param {number} descriptor */
  async fsync(descriptor) {
    const file = this.#file(descriptor);
    if (file.changed) await this.#drive.write(file.path, file.bytes);
    file.changed = false;
  }

  /** @param {number} descriptor */
  async close(descriptor) {
    await this.fsync(descriptor).finally(() => this.#open.delete(descriptor));
  }

  /** @param {number} descriptor */
  async fstat(descriptor) {
    return nodeStats(this.#file(descriptor).entry);
  }

  /** @param {string} name */
  async stat(name) {
    return nodeStats((await this.#existing(name)).entry);
  }

  /** @param {string} name */
  lstat(name) {
    return this.stat(name);
  }

  async readlink() {
    throw systemError("EINVAL"); // A drive has no links.
  }

  /** @param {string} name */
  async readdir(name) {
    return this.#drive.list(drivePath(this.#folder, name));
  }

  /** @param {string} name */
  async mkdir(name) {
    const {path, entry} = await this.#find(name);
    if (entry) throw systemError("EEXIST");
    await this.#checkParent(path);
    await this.#drive.makeFolder(path);
  }
}
