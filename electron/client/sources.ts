import { basename, resolve } from 'node:path';
import { omitBy } from 'es-toolkit';
import type { Attachment } from '../../shared/api/tools.ts';
import { isRecord } from '../../shared/registry/fields.ts';
import { decodeText } from '../../shared/util/decodeText.ts';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { messageOf, refuse } from '../../shared/util/refusal.ts';
import { readToSend, sizeOf } from './ownFiles.ts';

// Files that a caller names are read here, on the caller's computer, and never by a server.

export type Base = { baseFolder: string } | undefined;

export function requireDisk(disk: Base): NonNullable<Base> {
  return (
    disk ?? refuse('A server reads and writes no file of yours - send the data itself, and an attachment as content.')
  );
}

/** Every path that a caller names passes here. */
export function localPath(disk: Base, path: string): string {
  return resolve(requireDisk(disk).baseFolder, path);
}

export async function readSource(disk: Base, name: string): Promise<string> {
  const path = localPath(disk, name);
  if ((await sizeOf(path)) > limits.paramsBytes)
    refuse(`${path} is larger than ${inMegabytes(limits.paramsBytes)} - split it into several calls.`);
  return decodeText(await readToSend(path), path);
}

function parseSource(text: string, path: string): unknown {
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
export async function readParamsSource(disk: Base, name: string): Promise<string> {
  const text = await readSource(disk, name);
  if (/^\s*\{/.test(text)) return text;
  parseSource(text, localPath(disk, name));
  return refuse(`${localPath(disk, name)} holds no object of fields - write one such as {"id": 1}.`);
}

export async function readListSource(disk: Base, name: string, items: 'entries' | 'steps'): Promise<unknown[]> {
  const path = localPath(disk, name);
  const text = await readSource(disk, name);
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  // The registry that Melbis ships offers attachments as one entry a line.
  if (items === 'entries' && lines.length > 0 && lines.every((line) => /^\s*\{.*\}\s*$/s.test(line)))
    return lines.map((line) => parseSource(line, path));
  const list = parseSource(text, path);
  return Array.isArray(list) ? list : refuse(`${path} holds no list of ${items} - write a JSON list of objects.`);
}

export function decodeContent(content: unknown): Buffer<ArrayBuffer> {
  const base64 = typeof content === 'string' ? content.replace(/^data:[^,]*;base64,|\s+/g, '') : '?';
  // Node's decoder skips what it does not know, and would store a damaged file without a word.
  if (/[^\w+/-]/.test(base64.replace(/={1,2}$/, '')) || base64.length % 4 === 1)
    refuse("content is the file's bytes in Base64.");
  return Buffer.from(base64, 'base64');
}

type Pending = { entry: Attachment['entry']; size: number; read(): Promise<Attachment['content']> };

async function pendingOf(given: unknown, disk: Base): Promise<Pending> {
  const named = omitBy(isRecord(given) ? given : {}, (value) => value === '' || value === null);
  // The registry that Melbis ships calls the file `path`.
  const { path: otherName, ...rest } = named;
  const isByPath = named.file === undefined && named.content === undefined;
  const { file, content, ...entry } = isByPath ? { ...rest, file: otherName, content: undefined } : named;
  if (content !== undefined) {
    if (file !== undefined || !entry.real_name) refuse('An entry with content needs real_name, and no file.');
    const bytes = decodeContent(content);
    return { entry, size: bytes.length, read: async () => bytes };
  }
  if (typeof file !== 'string')
    refuse(
      disk ? 'Every entry needs file - a path on this machine.' : 'Every entry needs content - the file in Base64.',
    );
  const path = localPath(disk, file);
  return { entry: { real_name: basename(path), ...entry }, size: await sizeOf(path), read: () => readToSend(path) };
}

/** Reads the files that the entries name or carry, once their sizes are known to fit. Local paths stay behind. */
export async function readAttachments(entries: readonly unknown[], disk: Base): Promise<Attachment[]> {
  if (entries.length > limits.attachments)
    refuse(`A call carries ${limits.attachments} files at most - send them in several calls.`);
  const pending = await Promise.all(entries.map((entry) => pendingOf(entry, disk)));
  const most = disk ? limits.attachmentBytes : limits.inlineAttachmentBytes;
  if (pending.reduce((sum, { size }) => sum + size, 0) > most)
    refuse(`These files come to more than ${most / 1024} KB together - send fewer or smaller ones.`);
  return Promise.all(pending.map(async ({ entry, read }) => ({ entry, content: await read() })));
}
