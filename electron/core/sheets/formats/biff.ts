/** A record of an `.xls`. Its data may go on in further `parts`. */
export type BiffRecord = { type: number; parts: Buffer[] };

const [BEGIN, END, CONTINUE] = [0x809, 0x0a, 0x3c];

/** The records of the workbook or sheet that begins at `start`, without those of the charts in it. */
export function* recordsFrom(stream: Buffer, start: number): Generator<BiffRecord> {
  let at = start;
  const nextPart = (): Buffer => {
    const from = at + 4;
    at = from + stream.readUInt16LE(at + 2);
    return stream.subarray(from, at);
  };
  for (let depth = 0; ; ) {
    const type = stream.readUInt16LE(at);
    const parts = [nextPart()];
    if (type === BEGIN) depth++;
    if (type === END && --depth <= 0) return;
    while (stream.readUInt16LE(at) === CONTINUE) parts.push(nextPart());
    if (depth <= 1) yield { type, parts };
  }
}

/** Reads texts out of a record. Excel 95 wrote them in a code page, which `decode` then reads. */
export class TextReader {
  readonly #parts: Buffer[];
  readonly #decode: ((bytes: Buffer) => string) | undefined;
  #index = 0;
  #at: number;

  constructor({ parts }: BiffRecord, at: number, decode?: (bytes: Buffer) => string) {
    this.#parts = parts;
    this.#at = at;
    this.#decode = decode;
  }

  get hasMore(): boolean {
    return this.#index < this.#parts.length - 1 || this.#at < this.#part.length;
  }

  get #part(): Buffer {
    const part = this.#parts[this.#index];
    if (!part) throw new Error('a text is cut short');
    return part;
  }

  #skip(count: number): void {
    this.#at += count;
    while (this.#at > this.#part.length) {
      this.#at -= this.#part.length;
      this.#index++;
    }
  }

  #number(bytes: number): number {
    this.#skip(bytes);
    return this.#part.readUIntLE(this.#at - bytes, bytes);
  }

  text(lengthBytes: 1 | 2): string {
    let left = this.#number(lengthBytes);
    if (this.#decode) return this.#decode(this.#part.subarray(this.#at, this.#at + left));
    let flags = this.#number(1);
    const trailing = (flags & 8 ? this.#number(2) * 4 : 0) + (flags & 4 ? this.#number(4) : 0);
    let text = '';
    for (;;) {
      const width = flags & 1 ? 2 : 1;
      const count = Math.min(left, Math.floor((this.#part.length - this.#at) / width));
      text += this.#part.toString(width === 2 ? 'utf16le' : 'latin1', this.#at, this.#at + count * width);
      this.#at += count * width;
      left -= count;
      if (left === 0) break;
      // Each further part says anew how wide its characters are.
      flags = this.#number(1);
    }
    this.#skip(trailing);
    return text;
  }
}
