import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Listed } from '../../shared/registry/agentInput.ts';
import { messageOf, refuse } from '../../shared/util/refusal.ts';
import { liesIn } from '../base/liesIn.ts';
import type { Disk } from '../client/agentCall.ts';
import { localPath, readSource, requireDisk, requireOne } from '../client/sources.ts';
import { firstThatFit, PAGE_BYTES } from './answerSize.ts';

// Notes and records travel alike: in the call, or in the agent's own files.

export async function textOrSource(
  disk: Disk | undefined,
  name: string,
  text?: string,
  source?: string,
): Promise<string | undefined> {
  requireOne(name, text, source);
  return source === undefined ? text : readSource(disk, source);
}

/** Returns the file's path. Clients run these reads unasked, so they write only in the agent's own folder. */
export async function writeText(disk: Disk | undefined, output: string, name: string, text: string): Promise<string> {
  const folder = localPath(disk, output);
  const path = join(folder, name);
  const { baseFolder } = requireDisk(disk);
  if (!(await liesIn(baseFolder, path))) refuse(`output is a folder inside ${baseFolder} - name one such as notes.`);
  await mkdir(folder, { recursive: true }).catch((error) =>
    refuse(`Cannot create folder ${folder} (${messageOf(error)}) - name another.`),
  );
  await writeFile(path, text).catch((error) =>
    refuse(`Cannot write ${path} (${messageOf(error)}) - name another folder.`),
  );
  return path;
}

/** The rows of a page that fit in an answer. */
export function fitPage({ columns, rows }: Listed): Listed {
  return { columns, rows: firstThatFit(rows, PAGE_BYTES) };
}

export function nextPage({ total, offset }: { total: number; offset: number }, { rows }: Listed): string | undefined {
  const next = offset + rows.length;
  return next < total ? `${total - next} more - call again with offset ${next}.` : undefined;
}
