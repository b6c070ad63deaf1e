import { Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { countBy, maxBy } from 'es-toolkit';
import { say } from '../../../../shared/sheets/wordings.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { type Sheet, type SheetRow, textCell } from './sheet.ts';

/** Of two that fit as well, the earlier counts: a comma may be a decimal mark. */
const DELIMITERS = ['\t', ';', ',', '|'];
const CHUNK_BYTES = 65_536;
const BATCH_ROWS = 500;
const LINE_END = /\r\n|[\r\n]/;
const OPTIONS: Options = { relax_quotes: true, relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** The delimiter that gives the most rows of one length, and that length. */
function dialectOf(start: string): { delimiter: string; width: number } {
  const declared = /^"?sep=(.)/i.exec(start)?.[1];
  const dialects = (declared ? [declared] : DELIMITERS).map((delimiter) => {
    const records: string[][] = parseWhole(start, { ...OPTIONS, delimiter, skip_records_with_error: true });
    const widths = countBy(
      records.filter(({ length }) => length > 1),
      ({ length }) => length,
    );
    const [width = 1, rows = 0] = maxBy(Object.entries(widths), ([, count]) => count) ?? [];
    return { delimiter, width: Number(width), rows };
  });
  return maxBy(dialects, ({ rows }) => rows) ?? { delimiter: ',', width: 1 };
}

/** A quote that was never meant to open a cell runs on to the next quote, and takes whole rows with it. */
function hasSwallowedRows(record: string[], delimiter: string, width: number): boolean {
  const long = record.filter((text) => LINE_END.test(text));
  if (long.length === 0 || width < 2) return false;
  const lines = record.join(delimiter).split(LINE_END);
  const isWholeRow = (line: string): boolean => line.split(delimiter).length >= width;
  return lines.filter((line) => line.trim() !== '').every(isWholeRow) && long.some((text) => text.includes(delimiter));
}

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

export function readCsv(text: string): Sheet {
  const { delimiter, width } = dialectOf(text.slice(0, CHUNK_BYTES));
  const bytes = Buffer.from(text);
  async function* rows(): AsyncGenerator<SheetRow[]> {
    const parser = Readable.from(chunksOf(bytes)).pipe(parse({ ...OPTIONS, delimiter, ltrim: delimiter !== '\t' }));
    const batch: SheetRow[] = [];
    let number = 0;
    try {
      for await (const record of parser as AsyncIterable<string[]>) {
        if (++number === 1 && /^sep=/i.test(record[0] ?? '')) continue;
        if (hasSwallowedRows(record, delimiter, width)) throw new Refusal('invalid', say.strayQuote(number));
        // ="00456" is how a CSV keeps Excel from dropping the zeros.
        const cells = record.map((cell) => textCell(cell.replace(/^="(.*)"$/, '$1')));
        if (cells.some(Boolean)) batch.push({ number, cells });
        if (batch.length === BATCH_ROWS) yield batch.splice(0);
      }
    } catch (error) {
      throw error instanceof CsvError ? new Refusal('invalid', say.strayQuote(Number(error.records) + 1)) : error;
    }
    yield batch;
  }
  return { isDelimited: true, rows };
}
