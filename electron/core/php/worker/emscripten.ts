// The only file that touches php-wasm's private Emscripten API, which is why its version is pinned.
import fs from 'node:fs';
import { getPHPLoaderModule } from '@php-wasm/node-8-3';
import { type Folder, fileError, statOf } from './folders.ts';
import type { Quota } from './quota.ts';
import { openTagFirst, readChanged, sourceStats } from './sourceFiles.ts';

// biome-ignore lint/suspicious/noExplicitAny: Emscripten's module, nodes and streams have no published types.
type Untyped = any;

const EACCES = 2;
const WRITE_FLAGS = 3;
const APPEND_FLAG = 1024;
/** What an empty file or folder counts for, so that their number is bounded too. */
const ENTRY_BYTES = 4096;

export type Device = { write(bytes: Uint8Array): void; read?(into: Uint8Array): number };

export type Mount = { folder: () => Folder; holdsSource?: boolean; quota?: () => Quota };

export type RuntimeOptions = {
  wasm: WebAssembly.Module;
  maxHeapBytes(): number;
  /** Files to create inside PHP's own tree, `/shim/php.ini` among them. */
  files: Record<string, string>;
  devices: Record<string, Device>;
  mounts: Record<string, Mount>;
  onOutput(bytes: Uint8Array): void;
  onErrorLog(bytes: Uint8Array): void;
};

export type Runtime = {
  addFile(path: string, text: string): void;
  serveRequest(script: string): Promise<void>;
  heapBytes(): number;
};

/** Closes every way out of the instance but its files, and caps memory that PHP's own limit does not count. */
function confine(env: Untyped, maxHeapBytes: () => number): void {
  for (const name of ['__syscall_socket', '_emscripten_system', 'js_open_process']) env[name] = (): number => -EACCES;
  const resize = env.emscripten_resize_heap;
  env.emscripten_resize_heap = (bytes: number): boolean => bytes >>> 0 <= maxHeapBytes() && resize(bytes);
}

/** Windows reports a folder as 0666, and Emscripten enters none that lacks its execute bits. */
function enterable(stats: fs.Stats): fs.Stats {
  if (stats.isDirectory()) stats.mode |= 0o111;
  return stats;
}

function mountFolder(FS: Untyped, mountPoint: string, { folder, holdsSource, quota }: Mount): void {
  const { NODEFS } = FS.filesystems;
  const attempt = <T>(work: () => T): T => NODEFS.tryFSOperation(work);
  const grow = (bytes: () => number): void => attempt(() => quota?.().add(bytes()));
  const pathOf = (node: Untyped): string => (node.parent === node ? '' : childPath(node.parent, node.name));
  const childPath = (parent: Untyped, name: string): string => {
    // On Windows a backslash would be a second way to climb.
    if (name === '..' || /[\\:]/.test(name)) throw fileError('ENOENT');
    return parent.parent === parent ? name : `${pathOf(parent)}/${name}`;
  };
  const createNode = (parent: Untyped, name: string, mode: number): Untyped => {
    const node = FS.createNode(parent, name, mode);
    // Uncached, because the folder changes under PHP between calls.
    FS.hashRemoveNode(node);
    return Object.assign(node, { node_ops, stream_ops, isSharedFS: true });
  };
  const getattr = (node: Untyped): Untyped =>
    NODEFS.getattr(() => {
      const stats = enterable(statOf(folder(), pathOf(node)));
      return holdsSource
        ? sourceStats(`${mountPoint}/${pathOf(node)}`, stats, () => folder().locate(pathOf(node)))
        : stats;
    }, node);
  const setattr = (node: Untyped, attributes: Untyped): void => {
    // Emscripten knows no umask, and would leave new files writable by everyone.
    const mode = attributes.mode === undefined ? undefined : attributes.mode & ~0o7002;
    const hostPath = attempt(() => folder().claim(pathOf(node)));
    if (attributes.size !== undefined) grow(() => attributes.size - fs.lstatSync(hostPath).size);
    NODEFS.setattr(hostPath, node, { ...attributes, mode }, fs.chmodSync, fs.utimesSync, fs.truncateSync, fs.lstatSync);
  };
  const remove = (parent: Untyped, name: string): void =>
    attempt(() => {
      const { size } = statOf(folder(), childPath(parent, name));
      folder().remove(childPath(parent, name));
      grow(() => -size - ENTRY_BYTES);
    });
  const node_ops = {
    getattr,
    setattr,
    lookup: (parent: Untyped, name: string): Untyped =>
      createNode(
        parent,
        name,
        attempt(() => enterable(statOf(folder(), childPath(parent, name))).mode),
      ),
    mknod(parent: Untyped, name: string, mode: number): Untyped {
      grow(() => ENTRY_BYTES);
      attempt(() => {
        const hostPath = folder().claim(childPath(parent, name));
        if (FS.isDir(mode)) fs.mkdirSync(hostPath);
        else fs.writeFileSync(hostPath, '', { flag: 'wx' });
      });
      return createNode(parent, name, mode);
    },
    rename(node: Untyped, parent: Untyped, name: string): void {
      attempt(() => folder().rename(pathOf(node), childPath(parent, name)));
      node.name = name;
    },
    unlink: remove,
    rmdir: remove,
    readdir: (node: Untyped): string[] => ['.', '..', ...attempt(() => folder().list(pathOf(node)))],
    readlink: (node: Untyped): string => attempt(() => fs.readlinkSync(folder().locate(pathOf(node)))),
  };
  const stream_ops = {
    ...NODEFS.stream_ops,
    getattr: holdsSource ? (stream: Untyped): Untyped => getattr(stream.node) : NODEFS.stream_ops.getattr,
    setattr: (stream: Untyped, attributes: Untyped): void => setattr(stream.node, attributes),
    open(stream: Untyped): void {
      stream.shared.refcount = 1;
      if (FS.isDir(stream.node.mode)) return;
      const path = pathOf(stream.node);
      const writing = stream.flags & APPEND_FLAG ? 'a+' : 'r+';
      stream.nfd = attempt(() =>
        stream.flags & WRITE_FLAGS
          ? fs.openSync(folder().claim(path), writing)
          : fs.openSync(folder().locate(path), 'r'),
      );
    },
    write(stream: Untyped, heap: Int8Array, offset: number, length: number, position: number): number {
      grow(() => Math.max(0, position + length - fs.fstatSync(stream.nfd).size));
      return NODEFS.stream_ops.write(stream, heap, offset, length, position);
    },
    read(stream: Untyped, heap: Int8Array, offset: number, length: number, position: number): number {
      const changed = holdsSource
        ? readChanged(`${mountPoint}/${pathOf(stream.node)}`, Buffer.from(heap.buffer, offset, length), position)
        : undefined;
      const count: number = changed ?? NODEFS.stream_ops.read(stream, heap, offset, length, position);
      if (holdsSource && position === 0 && stream.node.name.endsWith('.php'))
        openTagFirst(Buffer.from(heap.buffer, offset, count));
      return count;
    },
  };
  FS.mkdirTree(mountPoint);
  FS.mount({ mount: (): Untyped => createNode(null, '/', fs.constants.S_IFDIR | 0o777) }, {}, mountPoint);
}

function addDevice(FS: Untyped, path: string, device: Device, number: number): void {
  const view = (heap: Int8Array, offset: number, length: number): Uint8Array =>
    new Uint8Array(heap.buffer, offset, length);
  FS.registerDevice(FS.makedev(number, 0), {
    read: (_stream: Untyped, heap: Int8Array, offset: number, length: number): number =>
      device.read?.(view(heap, offset, length)) ?? 0,
    write(_stream: Untyped, heap: Int8Array, offset: number, length: number): number {
      device.write(view(heap, offset, length));
      return length;
    },
  });
  FS.mkdev(path, FS.makedev(number, 0));
}

/** Nothing that one call leaves beside the mounted folders may reach the next. */
function freezeFolder(FS: Untyped, path: string): void {
  const { node } = FS.lookupPath(path);
  const refuse = (): never =>
    FS.filesystems.NODEFS.tryFSOperation(() => {
      throw fileError('EROFS');
    }) as never;
  node.node_ops = { ...node.node_ops, mknod: refuse, rename: refuse, rmdir: refuse, symlink: refuse, setattr: refuse };
}

export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { wasm } = options;
  const loader = await getPHPLoaderModule();
  const php: Untyped = await new Promise((resolve, reject) => {
    const module = loader.init('NODE', {
      ENV: {},
      processId: 1,
      debug: false,
      noInitialRun: true,
      thisProgram: 'php',
      locateFile: (path: string): string => path,
      print: (): void => {},
      printErr: (text: string): void => options.onErrorLog(Buffer.from(`${text}\n`)),
      quit: (_status: number, error: unknown): never => {
        throw error;
      },
      instantiateWasm(
        imports: Untyped,
        receive: (instance: WebAssembly.Instance, wasm: WebAssembly.Module) => void,
      ): void {
        confine(imports.env, options.maxHeapBytes);
        WebAssembly.instantiate(wasm, imports).then((instance) => receive(instance, wasm), reject);
      },
      onAbort: reject,
      onRuntimeInitialized: (): void => resolve(module),
    });
  });
  const { FS } = php;
  FS.mkdirTree('/shim/opcache');
  for (const [path, text] of Object.entries(options.files)) FS.writeFile(path, text);
  for (const [index, [path, device]] of Object.entries(options.devices).entries())
    addDevice(FS, path, device, 80 + index);
  for (const [path, mount] of Object.entries(options.mounts)) mountFolder(FS, path, mount);
  freezeFolder(FS, '/store');
  Object.assign(php, {
    onStdout: (bytes: Int8Array): void => options.onOutput(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    onStderr: (bytes: Int8Array): void => options.onErrorLog(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    onHeaders: (): void => {},
  });
  // OPcache starts only under a SAPI name that it knows.
  php.ccall('wasm_set_sapi_name', 'number', ['string'], ['fpm-fcgi']);
  php.ccall('wasm_set_phpini_path', null, ['string'], ['/shim/php.ini']);
  await php.ccall('php_wasm_init', null, [], [], { async: true });

  return {
    addFile: (path, text) => FS.writeFile(path, text),
    // The library's own `run` wraps each request in three web streams, which takes six times as long as the request.
    async serveRequest(script) {
      FS.chdir('/store');
      php.ccall('wasm_set_path_translated', null, ['string'], [script]);
      try {
        await php.ccall('wasm_sapi_handle_request', 'number', [], [], { async: true });
      } finally {
        // Each request leaks two descriptors, and PHP would die at the 2,044th.
        for (const stream of FS.streams) if (stream?.path.startsWith('/request/std')) FS.close(stream);
      }
    },
    heapBytes: () => php.HEAPU8.length,
  };
}
