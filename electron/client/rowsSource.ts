import { basename } from 'node:path';
import { attempt, omit, pick } from 'es-toolkit';
import { z } from 'zod';
import { isRecord } from '../../shared/registry/fields.ts';
import { type RowsSource, type RowsUrl, rowsSource, rowsUrl } from '../../shared/sheets/mapping.ts';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { refuse } from '../../shared/util/refusal.ts';
import type { Client } from './client.ts';
import { readToSend, sizeOf } from './ownFiles.ts';
import { readArguments } from './readArguments.ts';
import { type Base, decodeContent, localPath } from './sources.ts';

type Unmapped<Mapped> = Omit<Mapped, 'columns'> & Partial<Pick<RowsSource, 'columns'>>;
type Source = Unmapped<RowsSource> | Unmapped<RowsUrl>;

/** Every conversation pays for the list of tools, so only the usual keys are named. An answer names any other. */
export const rowsSourceArgument = z.unknown().meta({
  type: 'object',
  description: 'Spreadsheet for a jsonl field: {file, url or Base64 content, columns: {key: header}, numbers: [key]}',
  additionalProperties: true,
});

const given = rowsSource.extend({ file: z.string(), content: z.string(), url: rowsUrl.shape.url }).partial();

function objectOf(argument: unknown): Record<string, unknown> {
  const value = typeof argument === 'string' ? attempt(() => JSON.parse(argument))[1] : argument;
  return isRecord(value) ? value : refuse('rows_source is a JSON object, such as {"file": "prices.xlsx"}.');
}

/** A schedule may run on any computer, so it takes only an address. */
export function readScheduledSource(argument: unknown): RowsUrl | undefined {
  if (argument === undefined) return undefined;
  const value = objectOf(argument);
  if (!value.url || !value.columns)
    refuse("A schedule's rows_source needs url - where each run fetches the file - and columns, as {KEY: HEADER}.");
  return readArguments(rowsUrl, value, { lead: 'In rows_source: ' });
}

/** Reads the file that the argument names or carries. Its path stays behind. */
export async function readRowsSource(argument: unknown, disk: Base): Promise<Source> {
  const value = objectOf(argument);
  const { file, content, url, columns, ...rest } = readArguments(given, value, { lead: 'In rows_source: ' });
  const source = { ...rest, columns: Object.keys(columns ?? {}).length > 0 ? columns : undefined };
  if (url !== undefined && (file ?? content) !== undefined) refuse('rows_source takes either url or a file, not both.');
  if (url !== undefined) return { ...omit(source, ['name']), url };
  if (file === undefined && content !== undefined) return { name: 'file', ...source, content: decodeContent(content) };
  if (file === undefined || content !== undefined)
    refuse(
      `rows_source needs ${disk ? 'either file - a path on this machine - or ' : ''}content - the file in Base64 - or url.`,
    );
  const path = localPath(disk, file);
  if ((await sizeOf(path)) > limits.sheetBytes)
    refuse(`${path} is larger than ${inMegabytes(limits.sheetBytes)} - split it.`);
  return { name: basename(path), ...source, content: await readToSend(path) };
}

export async function previewText(
  client: Client,
  source: Source,
  call: { unit: string; command: string },
): Promise<string> {
  const preview =
    'url' in source
      ? await client.call('tools.previewUrl', {
          ...pick(call, ['unit', 'command']),
          ...pick(source, ['url', 'field', 'sheet', 'header']),
        })
      : {
          name: source.name,
          ...(await client.call('sheets.preview', pick(source, ['name', 'content', 'sheet', 'header']))),
        };
  const message =
    'Nothing was run. Call again with columns, as {KEY: "Header"}, and with numbers and dates, as [KEY]. Add sheet, or header with a row number, if this is the wrong table.';
  return JSON.stringify({ result: true, message, rows_source: preview });
}
