import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { nearestName } from '../../shared/util/nearest.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { dataPath } from '../base/paths.ts';
import { secretIn } from '../core/keys/secretContent.ts';

/** What Toolroom keeps in a store's work folder. The rest of that folder is the agent's own. */
const KEPT_IN_WORK_FOLDER = ['settings.json', 'window', 'analysis', 'scratch', 'rows'];

/** The steps from `folder` down to `path`, in lower case since many disks ignore it. Undefined outside the folder. */
async function stepsWithin(folder: string, path: string): Promise<string[] | undefined> {
  const real = await realpath(folder).catch(() => folder);
  const way = relative(real.toLowerCase(), path.toLowerCase());
  const steps = way.split(sep);
  return steps[0] === '..' || isAbsolute(way) ? undefined : steps;
}

async function isToolroomData(path: string): Promise<boolean> {
  const real = await realpath(path);
  const steps = await stepsWithin(dataPath(), real);
  return steps !== undefined && (steps[0] !== 'stores' || KEPT_IN_WORK_FOLDER.includes(steps[2] ?? ''));
}

/** A hard link or a copy has another path, so Toolroom's list of stores and passwords is also known by its bytes. */
async function isProfile(content: Buffer): Promise<boolean> {
  const path = dataPath('profile.json');
  const profile = await stat(path).catch(() => undefined);
  return profile?.size === content.length && content.equals(await readFile(path));
}

/** Names differ invisibly: macOS puts a narrow space into a screenshot's, and may split a letter from its accent. */
async function suggestion(path: string): Promise<string> {
  const fold = (name: string): string => name.normalize('NFKC').toLowerCase();
  const names = (await readdir(dirname(path)).catch(() => [])).filter((name) => name !== basename(path));
  const name = names.find((known) => fold(known) === fold(basename(path))) ?? nearestName(basename(path), names);
  if (name === undefined) return 'Name a file on this computer.';
  const real = join(dirname(path), name);
  const escaped = JSON.stringify(real).replace(/[^ -~\p{L}\p{N}]/gu, (mark) =>
    mark.length > 1 ? mark : `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `Did you mean ${real}?${escaped.includes('\\u') ? ` As JSON, that is ${escaped}.` : ''}`;
}

export async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isFile()) return stats.size;
  throw new Refusal('invalid', `No such file: ${path}. ${await suggestion(path)}`);
}

/** Reads a file that is about to be sent to a store, from where a web server may hand it to anyone. */
export async function readToSend(path: string): Promise<Buffer<ArrayBuffer>> {
  const content = await readFile(path);
  const isOwn = (await isToolroomData(path)) || (await isProfile(content));
  const secret = secretIn(content) ?? (isOwn ? "Toolroom's own data" : undefined);
  if (secret === undefined) return content;
  throw new Refusal('denied', `${path} holds ${secret}, so it is never sent. Name another file.`);
}
