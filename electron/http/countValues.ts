/** By head byte, from 0xc4 on: the bytes that follow it, or, negated, the bytes of a length of more bytes to skip. */
const FOLLOWING = [-1, -2, -4, -1, -2, -4, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, -1, -2, -4, 2, 4, 2, 4];

/**
 * Counts the values of a MessagePack message without building them, and stops at `most`. One byte can stand for an
 * object of sixty, so a limit on bytes alone does not bound memory.
 */
export function countValues(bytes: Buffer, most: number): number {
  let count = 0;
  for (let at = 0; at < bytes.length && count < most; count++) {
    const head = bytes[at++] ?? 0;
    const following = head >= 0xa0 && head < 0xc0 ? head - 0xa0 : (FOLLOWING[head - 0xc4] ?? 0);
    const typeByte = head >= 0xc7 && head <= 0xc9 ? 1 : 0;
    at += following >= 0 ? following : bytes.readUIntBE(at, -following) - following + typeByte;
  }
  return count;
}
