// Compiling is a third of a start, and Node keeps no compiled code by itself before version 22.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { dataPath } from './paths.ts';

/** By then the functions that a start needs have been compiled too. */
const SAVE_AFTER_MS = 2000;
const SUM_BYTES = 4;
const OLD_AFTER_MS = 30 * 24 * 3_600_000;

const modules = new Map<string, { exports: unknown }>();
const unsaved: { file: string; script: Script; sourceSum: number; cacheFile: string }[] = [];

/**
 * Compiled code suits one version of V8 with one set of flags. Whoever can write it can run anything, so another user's
 * data folder gives none: on an SSH host, root starts with that of the site's user.
 */
function cacheFileOf(file: string): string | undefined {
  const owner = existsSync(dataPath()) ? statSync(dataPath()).uid : undefined;
  if (process.getuid && owner !== undefined && owner !== process.getuid()) return undefined;
  return dataPath('cache', String(cachedDataVersionTag()), basename(file));
}

/** V8 checks neither that the code is whole nor that it came from this source, so a sum of both comes first. */
function readCode(cacheFile: string, sourceSum: number): Buffer | undefined {
  try {
    const kept = readFileSync(cacheFile);
    const code = kept.subarray(SUM_BYTES);
    return kept.readUInt32LE() === crc32(code, sourceSum) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** The folders of other versions of V8. One that is still in use is made again. */
function removeOldFolders(current: string): void {
  for (const name of readdirSync(dirname(current))) {
    const folder = join(dirname(current), name);
    if (folder !== current && statSync(folder).mtimeMs < Date.now() - OLD_AFTER_MS) rmSync(folder, { recursive: true });
  }
}

function saveCode(): void {
  try {
    // The user may have changed since they were compiled.
    const own = unsaved.splice(0).filter(({ file, cacheFile }) => cacheFile === cacheFileOf(file));
    for (const { script, sourceSum, cacheFile } of own) {
      const kept = Buffer.concat([Buffer.alloc(SUM_BYTES), script.createCachedData()]);
      kept.writeUInt32LE(crc32(kept.subarray(SUM_BYTES), sourceSum));
      mkdirSync(dirname(cacheFile), { recursive: true, mode: 0o700 });
      writeFileSync(cacheFile, kept);
    }
    if (own[0]) removeOldFolders(dirname(own[0].cacheFile));
  } catch {
    // Without a data folder to write to, the next start compiles again.
  }
}

process.on('exit', saveCode);

/** Requires one of the bundle's CommonJS files, and those beside it that it needs, from compiled code where there is any. */
export function requireCached(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const source = readFileSync(file);
  const [sourceSum, cacheFile] = [crc32(source), cacheFileOf(file)];
  const cachedData = cacheFile ? readCode(cacheFile, sourceSum) : undefined;
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: file,
    cachedData,
  });
  if (cacheFile && (!cachedData || script.cachedDataRejected)) {
    if (unsaved.length === 0) setTimeout(saveCode, SAVE_AFTER_MS).unref();
    unsaved.push({ file, script, sourceSum, cacheFile });
  }
  const module = { exports: {} };
  modules.set(file, module);
  const require = (id: string): unknown =>
    id.endsWith('.cjs') ? requireCached(join(dirname(file), id)) : createRequire(file)(id);
  script.runInThisContext()(module.exports, require, module, file, dirname(file));
  return module.exports;
}
