const [QUOTE, BACKSLASH, COMMA, NEWLINE] = [0x22, 0x5c, 0x2c, 0x0a];
// With this bit set, `[` and `]` become `{` and `}`.
const BRACKET_BIT = 0x20;
const [OPEN, CLOSE] = [0x7b, 0x7d];

/** Turns the bytes of a compact JSON list into JSON lines, in place and without parsing a value. */
export function listToLines(json: Uint8Array): { jsonl: Uint8Array; rows: number } {
  const jsonl = json.subarray(1);
  const last = jsonl.length - 1;
  if (last === 0) return { jsonl: jsonl.subarray(1), rows: 0 };
  let rows = 1;
  let depth = 0;
  for (let at = 0; at < last; at++) {
    const byte = jsonl[at] as number;
    if (byte === QUOTE) {
      for (at++; at < last && jsonl[at] !== QUOTE; at++) if (jsonl[at] === BACKSLASH) at++;
    } else if ((byte | BRACKET_BIT) === OPEN) depth++;
    else if ((byte | BRACKET_BIT) === CLOSE) depth--;
    else if (byte === COMMA && depth === 0) {
      jsonl[at] = NEWLINE;
      rows++;
    }
  }
  jsonl[last] = NEWLINE;
  return { jsonl, rows };
}
