import { inMegabytes, limits } from '../../../../shared/util/limits.ts';
import { listToLines } from './jsonl.ts';
import type { Ending, ModuleAnswer, ModuleFailure } from './protocol.ts';

const UNITS = '/store/units/';
const SAME_AS_LAST_SELECT = '='.charCodeAt(0);

type Head = Exclude<Ending['end'], ModuleAnswer> | (Omit<ModuleAnswer, 'tables'> & { tables: string[] });

const HINTS: readonly [RegExp, string][] = [
  [/open_basedir|Read-only file system|config\.json/, 'a module may read units/, and write only in files/ and /tmp'],
  [
    /getaddrinfo|\[2002\]|Could not connect to host|ftp:\/\//,
    'a module reaches the network only with curl or file_get_contents',
  ],
  [/Allowed memory size|Out of memory/, 'work in smaller pages, or raise the memory limit in the store settings'],
];

export function failure(message: string, frames: ModuleFailure['stack'] = []): ModuleFailure {
  const stack = frames
    .filter(({ file }) => file.startsWith(UNITS))
    .map((frame) => ({ ...frame, file: frame.file.slice(UNITS.length) }));
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  const text = message
    .slice(0, 4000)
    .replaceAll(UNITS, 'units/')
    .replace(/, called in \/shim\/\S+ on line \d+| in \/shim\/\S+ on line \d+/, '');
  return { kind: 'failed', message: hint ? `${text} (${hint})` : text, stack: stack.slice(0, 100) };
}

/** A fatal error runs no PHP that could report it, but it is the last thing in the log. */
export function fatalErrorIn(errorLog: string): ModuleFailure | undefined {
  const [, message, file = '', line] =
    /^PHP (?:Fatal|Parse) error: +(.*?) in (\S+) on line (\d+)$/ms.exec(errorLog) ?? [];
  return message === undefined ? undefined : failure(message, [{ file, line: Number(line), function: '' }]);
}

/** Reads the frames that the shim wrote last: a head, then one frame for each table. */
export function readEnding(frames: readonly Uint8Array[]): Ending['end'] {
  const [first, ...lists] = frames;
  if (!first) return failure('the module called exit or die instead of returning an answer');
  if (first.length > limits.detailBytes) {
    return failure(
      `the answer's message and detail come to more than ${inMegabytes(limits.detailBytes)}; return rows under tables`,
    );
  }
  const head: Head = JSON.parse(Buffer.from(first.buffer).toString());
  if (head.kind === 'failed') return failure(head.message, head.stack);
  if (head.kind !== 'answer') return head;
  const tables = lists.map((list, at) => ({
    name: head.tables[at] ?? '',
    lines: list[0] === SAME_AS_LAST_SELECT ? undefined : listToLines(list),
  }));
  return { ...head, tables };
}
