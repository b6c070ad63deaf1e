import type { Stats } from 'node:fs';

const seen = new Map<string, { stamp: string; seconds: number }>();

/**
 * The time that PHP is told a source file was changed. Its code cache compares whole seconds, so each new state of the
 * file, saved or unsaved, gets a second of its own.
 */
export function sourceTime(path: string, stats: Stats): Date {
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  let state = seen.get(path);
  if (state?.stamp !== stamp) {
    state = { stamp, seconds: Math.max(Math.floor(stats.mtimeMs / 1000), (state?.seconds ?? 0) + 1) };
    seen.set(path, state);
  }
  return new Date(state.seconds * 1000);
}

/**
 * PHP takes a BOM or a blank line before `<?php` for output, and then refuses the namespace. This moves them behind the
 * tag, in place, so that the length and the line numbers stay.
 */
export function openTagFirst(start: Buffer): void {
  const lead = /^((?:\xEF\xBB\xBF)?[ \t\r\n]*)<\?php/i.exec(start.toString('latin1', 0, 1024))?.[1];
  if (lead) start.write(`<?php${lead.replace(/[^\r\n]/g, ' ')}`, 'latin1');
}
