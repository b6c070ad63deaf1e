import { range } from 'es-toolkit';
import { paced } from '../../../base/paced.ts';

const [QUOTE, BACKSLASH, COMMA, NEWLINE] = [0x22, 0x5c, 0x2c, 0x0a];
// With this bit set, `[` and `]` become `{` and `}`.
const BRACKET_BIT = 0x20;
const [OPEN, CLOSE] = [0x7b, 0x7d];
const STEP_BYTES = 64 * 1024;

export type Lines = { jsonl: Uint8Array; rows: number };

function closingQuote(json: Uint8Array, opening: number): number {
  let at = opening + 1;
  for (; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
  return at;
}

/** Turns the bytes of a compact JSON list into JSON lines, in place and without parsing a value. */
export function listToLines(json: Uint8Array): Lines {
  const jsonl = json.subarray(1);
  const last = jsonl.length - 1;
  if (last === 0) return { jsonl: jsonl.subarray(1), rows: 0 };
  let rows = 1;
  let depth = 0;
  for (let at = 0; at < last; at++) {
    const byte = jsonl[at] as number;
    if (byte === QUOTE) at = closingQuote(jsonl, at);
    else if ((byte | BRACKET_BIT) === OPEN) depth++;
    else if ((byte | BRACKET_BIT) === CLOSE) depth--;
    else if (byte === COMMA && depth === 0) {
      jsonl[at] = NEWLINE;
      rows++;
    }
  }
  jsonl[last] = NEWLINE;
  return { jsonl, rows };
}

/** A select's rows as the host sent them: a compact JSON list of `count` lists of texts and nulls. */
type SelectedRows = { json: Uint8Array; names: readonly string[]; count: number };

/** Room for a select's lines, and the way to fill it with whole rows up to a byte. */
function linesToFill({ json, names, count }: SelectedRows): [lines: Lines, fillTo: (until: number) => void] {
  const keys = names.map((name, column) => Buffer.from(`${column === 0 ? '{' : ','}${JSON.stringify(name)}:`));
  // Each key takes the place of a bracket or a comma, and the outer list's first bracket goes.
  const jsonl = new Uint8Array(json.length - 1 + count * keys.reduce((sum, key) => sum + key.length - 1, 0));
  let place: [at: number, to: number] = [1, 0];
  const fillTo = (until: number): void => {
    let [at, to] = place;
    for (; to < until && to < jsonl.length; at += 2) {
      for (const key of keys) {
        for (let letter = 0; letter < key.length; letter++) jsonl[to++] = key[letter] as number;
        const end = json[++at] === QUOTE ? closingQuote(json, at) + 1 : at + 'null'.length;
        while (at < end) jsonl[to++] = json[at++] as number;
      }
      jsonl[to++] = CLOSE;
      jsonl[to++] = NEWLINE;
    }
    place = [at, to];
  };
  return [{ jsonl, rows: count }, fillTo];
}

/** Turns a select's rows into JSON lines of objects with these names, in steps that let the event loop turn. */
export async function selectedToLinesInSteps(rows: SelectedRows): Promise<Lines> {
  const [lines, fillTo] = linesToFill(rows);
  for await (const start of paced(range(0, lines.jsonl.length, STEP_BYTES))) fillTo(start + STEP_BYTES);
  return lines;
}
