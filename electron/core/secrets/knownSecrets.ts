import { MASK } from '../../../shared/util/secrets.ts';

/** A shorter value turns up in ordinary data, so it is hidden only under a column's name. */
const SHORTEST = 6;
/** From this length a value is hidden even in the middle of a word. */
const UNMISTAKABLE = 12;
/** An error may quote only the start of a value. */
const QUOTED_START = 16;
/** Up to this many values are each searched for, which spares reading a large table that holds none. */
const SEARCHED = 64;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const REST_OF_WORD = /[^\s'"`,;)\]]*/y;
/** A key with its colon, a text or a number. */
const JSON_PART = /("[^"\\]*(?:\\.[^"\\]*)*")(:)?|-?\d[\d.eE+-]*/g;

function hashAt(text: string, at: number): number {
  let hash = 0;
  for (let place = at; place < at + SHORTEST; place++) hash = (hash * 31 + text.charCodeAt(place)) & 0x3fffffff;
  return hash;
}

function textOf(token: string): string {
  return token.includes('\\') ? JSON.parse(token) : token.slice(1, -1);
}

/** Values that must not be read, and the way to hide them in texts and in JSON. Time grows only with the text. */
export class KnownSecrets {
  readonly #values = new Set<string>();
  /** The names under which they were read. */
  readonly #columns = new Set<string>();
  /** The lengths of the values, longest first, by the hash of their start. */
  readonly #lengths = new Map<number, number[]>();
  readonly #starts = new Set<string>();

  add(value: string, column?: string): void {
    if (value === '' || (value.length < SHORTEST && column === undefined)) return;
    if (column !== undefined) this.#columns.add(column);
    if (this.#values.has(value)) return;
    this.#values.add(value);
    if (value.length < SHORTEST) return;
    const hash = hashAt(value, 0);
    const lengths = this.#lengths.get(hash) ?? [];
    if (!lengths.includes(value.length))
      this.#lengths.set(
        hash,
        [...lengths, value.length].sort((a, b) => b - a),
      );
    // Harmless addresses begin as a secret one does.
    if (value.length > QUOTED_START && !value.includes('://')) this.#starts.add(value.slice(0, QUOTED_START));
    // As PHP writes it inside JSON of the module's own, or into an address.
    if (this.#values.size < SEARCHED && /[^\w.-]/.test(value) && !/[\\%]/.test(value))
      for (const form of [value.replaceAll('/', '\\/'), encodeURIComponent(Buffer.from(value).toString())])
        this.add(form);
  }

  /** For a message or an error, which may have cut a value short. */
  hideInProse(text: string): string {
    return this.#hide(text, true);
  }

  hideInValue(text: string): string {
    return this.#hide(text, false);
  }

  /** Takes compact JSON, or lines of it. All else stays as it was written. */
  hideInJson(json: string): string {
    if (this.#values.size === 0) return json;
    let key = '';
    return json.replace(JSON_PART, (part, token?: string, colon?: string) => {
      const text = token === undefined ? part : textOf(token);
      if (colon) key = text;
      const isUnderItsName = !colon && this.#columns.has(key) && this.#values.has(text);
      if (isUnderItsName) return `"${MASK}"`;
      const shown = token === undefined && !this.#values.has(text) ? text : this.#hide(text, false);
      return shown === text ? part : JSON.stringify(shown) + (colon ?? '');
    });
  }

  hideInLines(jsonl: Uint8Array): Uint8Array {
    const bytes = Buffer.from(jsonl.buffer, jsonl.byteOffset, jsonl.length);
    const isThere = (value: string): boolean => bytes.includes(JSON.stringify(value).slice(1, -1));
    if (this.#values.size <= SEARCHED && ![...this.#values].some(isThere)) return jsonl;
    return Buffer.from(this.hideInJson(bytes.toString()));
  }

  #hide(text: string, mayBeCut: boolean): string {
    if (this.#lengths.size === 0) return text;
    let [shown, done] = ['', 0];
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      const length = this.#lengthAt(text, at, mayBeCut);
      if (length === 0) continue;
      shown += text.slice(done, at) + MASK;
      done = at + length;
      at = done - 1;
    }
    return done === 0 ? text : shown + text.slice(done);
  }

  #lengthAt(text: string, at: number, mayBeCut: boolean): number {
    const lengths = this.#lengths.get(hashAt(text, at));
    if (!lengths) return 0;
    const standsAlone = (length: number): boolean =>
      !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + length));
    const whole = lengths.find(
      (length) =>
        at + length <= text.length &&
        this.#values.has(text.slice(at, at + length)) &&
        (length >= UNMISTAKABLE || standsAlone(length)),
    );
    if (whole || !mayBeCut || !this.#starts.has(text.slice(at, at + QUOTED_START))) return whole ?? 0;
    REST_OF_WORD.lastIndex = at + QUOTED_START;
    return QUOTED_START + (REST_OF_WORD.exec(text)?.[0].length ?? 0);
  }
}
