import { basename, resolve } from 'node:path';
import type { Attachment } from '../../shared/api/tools.ts';
import { isRecord } from '../../shared/registry/fields.ts';
import { decodeText } from '../../shared/util/decodeText.ts';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';
import { readToSend, sizeOf } from './ownFiles.ts';

// Files that a caller names are read here, on the caller's computer, and never by a server.

export function refuse(message: string): never {
  throw new Refusal('invalid', message);
}

export async function readSource(path: string): Promise<string> {
  if ((await sizeOf(path)) > limits.paramsBytes)
    refuse(`${path} is larger than ${inMegabytes(limits.paramsBytes)} - split it into several calls.`);
  return decodeText(await readToSend(path), path);
}

export function parseSource(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(`${path} is not whole json (${messageOf(error)}) - repair it and call again.`);
  }
}

export function requireOne(name: string, value: unknown, source: unknown): void {
  if (value !== undefined && source !== undefined) refuse(`${name} or ${name}_source, not both - leave one out.`);
}

/** The text of a `params_source` file. The engine parses it, so a large one is not parsed twice. */
export async function readParamsSource(path: string): Promise<string> {
  const text = await readSource(path);
  if (/^\s*\{/.test(text)) return text;
  parseSource(text, path);
  return refuse(`${path} holds no object of fields - write one such as {"id": 1}.`);
}

export async function readFilesSource(path: string): Promise<unknown[]> {
  const entries = parseSource(await readSource(path), path);
  return Array.isArray(entries)
    ? entries
    : refuse(
        `${path} holds no list of entries - write one such as [{"file": "a.jpg", "entity": "store", "elem_id": 1}].`,
      );
}

/** Reads the files that the entries name, once their sizes are known to fit. Their local paths stay behind. */
export async function readAttachments(entries: readonly unknown[], baseFolder: string): Promise<Attachment[]> {
  if (entries.length > limits.attachments)
    refuse(`A call carries ${limits.attachments} files at most - send them in several calls.`);
  const named = entries.map((given) => {
    const { file, ...entry } = isRecord(given) ? given : {};
    if (typeof file !== 'string' || file === '') refuse('Every entry needs file - a path on this machine.');
    return { path: resolve(baseFolder, file), entry };
  });
  const sizes = await Promise.all(named.map(({ path }) => sizeOf(path)));
  if (sizes.reduce((sum, size) => sum + size, 0) > limits.attachmentBytes) {
    refuse(`These files come to more than ${limits.attachmentBytes / 1024} KB together - send fewer or smaller ones.`);
  }
  return Promise.all(
    named.map(async ({ path, entry }) => ({
      content: await readToSend(path),
      entry: { ...entry, real_name: entry.real_name || basename(path) },
    })),
  );
}
