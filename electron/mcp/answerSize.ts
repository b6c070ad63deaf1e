import { writeExact } from '../../shared/util/exactJson.ts';

/**
 * No answer is larger. Codex cuts the middle out of one past 40,000 bytes, Gemini CLI out of one past 40,000
 * characters, and OpenCode drops one past 51,200 bytes.
 */
export const ANSWER_BYTES = 32_000;

/** What a page's rows may take, beside its other keys. */
export const PAGE_BYTES = ANSWER_BYTES - 2000;

/** In UTF-8 and inside a JSON string, since Codex counts an answer after its model's script has printed it so. */
export function bytesOfText(text: string): number {
  return Buffer.byteLength(JSON.stringify(text));
}

/** What a value adds to an answer. */
export function bytesOf(value: unknown): number {
  return bytesOfText(writeExact(value));
}

/** About as much of a text as takes `room` bytes as a value of an answer. It never ends in half a character. */
export function startOf(text: string, room: number): string {
  for (let length = room; ; ) {
    const start = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
    const bytes = bytesOf(start);
    if (bytes <= room || start === '') return start;
    length = Math.max(0, Math.floor((start.length * room) / bytes));
  }
}

/** The first items that fit, and at least one, so that paging always moves on. */
export function firstThatFit<Item>(items: readonly Item[], room: number): Item[] {
  let left = room;
  const end = items.findIndex((item, at) => {
    left -= bytesOf(item);
    return left < 0 && at > 0;
  });
  return items.slice(0, end < 0 ? undefined : end);
}
