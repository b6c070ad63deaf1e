import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { memoize, sumBy } from 'es-toolkit';
import { pack } from 'tar-stream';
import { shippedPath } from '../base/paths.ts';
import { sha256 } from '../base/sha256.ts';

/** PHP comes in two builds of 23 MB each, and a Node runs only one of them. */
export type PhpBuild = 'asyncify' | 'jspi';

/** All that Toolroom needs to run on a host. `sum` is that of its file `SUMS`, which lists every other file's. */
export type Bundle = { sum: string; bytes: number; files: Map<string, Buffer> };

/** An installer may put a package in any of the folders that Node looks in. */
function packageFolder(name: string, dependant: string): string {
  const folders = createRequire(join(dependant, 'package.json')).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(folder)) as string;
}

export const readBundle = memoize(async (build: PhpBuild): Promise<Bundle> => {
  const php = packageFolder('@php-wasm/node-8-3', shippedPath());
  const parts: [prefix: string, folder: string, wanted: RegExp][] = [
    [
      'dist',
      shippedPath('dist'),
      /^(ssh-guest\.js|(php|sheets)-worker\.js|chunks\/.+\.cjs|licences\/(back-end|sheets)\.txt)$/,
    ],
    ['demo', shippedPath('demo'), /\.(php|json|csv)$/],
    ['docs', shippedPath('docs'), /^modules\.md$/],
    ['electron', shippedPath('electron'), /\.(php|md)$/],
    [
      'node_modules/@php-wasm/node-8-3',
      php,
      new RegExp(`^(package\\.json|index\\.c?js|LICENSE|${build}/.+\\.(js|wasm))$`),
    ],
    ['node_modules/wasm-feature-detect', packageFolder('wasm-feature-detect', php), /\.(c?js|json)$|^LICENSE$/],
  ];
  const files = new Map([['package.json', await readFile(shippedPath('package.json'))]]);
  for (const [prefix, folder, wanted] of parts) {
    const paths = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll('\\', '/'));
    for (const path of paths.filter((each) => wanted.test(each)).sort()) {
      files.set(`${prefix}/${path}`, await readFile(join(folder, path)));
    }
  }
  const sums = Buffer.from([...files].map(([path, content]) => `${sha256(content)}  ${path}\n`).join(''));
  return {
    sum: sha256(sums),
    bytes: sumBy([...files.values()], ({ length }) => length),
    files: files.set('SUMS', sums),
  };
});

/** The bundle as a `.tar.gz`. `onRead` hears how many of its bytes have gone into it. */
export function packBundle({ files }: Bundle, onRead: (bytes: number) => void): Readable {
  const archive = pack();
  const gzip = createGzip();
  for (const [name, content] of files) archive.entry({ name, mode: 0o644, mtime: new Date(0) }, content);
  archive.finalize();
  archive.pipe(gzip);
  return gzip.on('data', () => onRead(gzip.bytesWritten));
}
