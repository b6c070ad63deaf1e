import { Transform } from 'node:stream';
import { tidyLine } from './tidyMessage.ts';

const NEWLINE = 10;
const EDGE_BYTES = 1024;

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")\s*`;
const OTHER = String.raw`\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*`;
/** Clients put the id before the params or after them, so one of a message's two ends holds it. */
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:${OTHER},)*\s*${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}(?:,${OTHER})*\}\s*$`);

function idOf(start: string, end: string): string | number | undefined {
  const id = (ID_AT_START.exec(start) ?? ID_AT_END.exec(end))?.[1];
  return id?.startsWith('"') ? id.slice(1, -1) : id && Number(id);
}

/** Passes lines on, but for one longer than `maxBytes`: that is dropped as it comes, and its request's id reported. */
export function boundedLines(maxBytes: number, onTooLong: (id: string | number | undefined) => void): Transform {
  let parts: Buffer[] = [];
  let size = 0;
  let start: string | undefined;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let from = 0; from < chunk.length; ) {
        const to = chunk.indexOf(NEWLINE, from) + 1 || chunk.length;
        parts.push(chunk.subarray(from, to));
        size += to - from;
        from = to;
        if (size > maxBytes) {
          start ??= Buffer.concat(parts, EDGE_BYTES).toString();
          parts = [Buffer.concat(parts.slice(-2)).subarray(-EDGE_BYTES)];
        }
        if (chunk[to - 1] !== NEWLINE) continue;
        if (start === undefined) this.push(tidyLine(Buffer.concat(parts)));
        else onTooLong(idOf(start, parts.join('')));
        [parts, size, start] = [[], 0, undefined];
      }
      done();
    },
  });
}
