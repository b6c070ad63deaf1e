import { readFileSync, type Stats } from 'node:fs';

/** `bytes` is what PHP reads in the file's place, if that differs in length. */
type Source = { stamp: string; seconds: number; bytes: Buffer | undefined };

const seen = new Map<string, Source>();

/** A comment, a text, or the start of a call that may open an address. Only the last is captured. */
const OPENING =
  /\/\*.*?\*\/|(?:\/\/|#(?!\[))[^\n]*|'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|<<<[ \t]*["']?(\w+)["']?\r?\n.*?^[ \t]*\1\b|(?<![\w$]|->|::|(?:function|new)\s+&?)((?:file_get_contents|file|fopen|readfile|copy)\s*\((?!\s*(?:\)|\.\.\.|\w+\s*:[^:])))/gims;

/** PHP sets `$http_response_header` only from its own HTTP stream. So code that reads it hands it to the shim's. */
function withHeaderBound(code: Buffer): Buffer | undefined {
  if (!code.includes('$http_response_header')) return undefined;
  const bound = code
    .toString('latin1')
    .replace(OPENING, (text, _label, call) =>
      call ? `${call}\\Toolroom\\HttpStream::bind($http_response_header) ?? ` : text,
    );
  return Buffer.from(bound, 'latin1');
}

/**
 * Gives a source file's size and time as PHP is told them. Its code cache compares whole seconds, so each new state of the
 * file, saved or unsaved, gets a second of its own.
 */
export function sourceStats(path: string, stats: Stats, locate: () => string): Stats {
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  let state = seen.get(path);
  if (state?.stamp !== stamp) {
    const seconds = Math.max(Math.floor(stats.mtimeMs / 1000), (state?.seconds ?? 0) + 1);
    const isCode = stats.isFile() && path.endsWith('.php');
    state = { stamp, seconds, bytes: isCode ? withHeaderBound(readFileSync(locate())) : undefined };
    seen.set(path, state);
  }
  return Object.assign(stats, { mtime: new Date(state.seconds * 1000), size: state.bytes?.length ?? stats.size });
}

/** Reads a file that PHP gets in a changed form. Undefined for any other. */
export function readChanged(path: string, into: Buffer, position: number): number | undefined {
  return seen.get(path)?.bytes?.subarray(position).copy(into);
}

/**
 * PHP takes a BOM or a blank line before `<?php` for output, and then refuses the namespace. This moves them behind the
 * tag, in place, so that the length and the line numbers stay.
 */
export function openTagFirst(start: Buffer): void {
  const lead = /^((?:\xEF\xBB\xBF)?[ \t\r\n]*)<\?php/i.exec(start.toString('latin1', 0, 1024))?.[1];
  if (lead) start.write(`<?php${lead.replace(/[^\r\n]/g, ' ')}`, 'latin1');
}
