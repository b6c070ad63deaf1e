import CFB from 'cfb';
import iconv from 'iconv-lite';
import { say } from '../../../../shared/sheets/wordings.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { type BiffRecord, recordsFrom, TextReader } from './biff.ts';
import { type NumberReader, numberReader } from './numberFormats.ts';
import { type Cell, type Sheet, type SheetRow, textCell } from './sheet.ts';

const RECORD = {
  formula: 0x06,
  dateMode: 0x22,
  password: 0x2f,
  codePage: 0x42,
  sheet: 0x85,
  packedNumbers: 0xbd,
  richLabel: 0xd6,
  style: 0xe0,
  sharedTexts: 0xfc,
  sharedLabel: 0xfd,
  number: 0x203,
  label: 0x204,
  boolOrError: 0x205,
  formulaText: 0x207,
  packedNumber: 0x27e,
  format: 0x41e,
};
const EXCEL_97 = 0x600;
const ERRORS: Record<number, string> = {
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
};

type Book = {
  strings: (string | undefined)[];
  styles: NumberReader[];
  textAt(record: BiffRecord, at: number, lengthBytes?: 1 | 2): string;
};

function unpackNumber(packed: number): number {
  const bits = Buffer.alloc(8);
  bits.writeInt32LE(packed & ~3, 4);
  return (packed & 2 ? packed >> 2 : bits.readDoubleLE()) / (packed & 1 ? 100 : 1);
}

function boolOrError(value: number | undefined, isError: boolean): Cell {
  if (isError) return { error: ERRORS[value ?? 0] ?? '#NULL!' };
  return value ? 'TRUE' : 'FALSE';
}

function readRows(records: Iterable<BiffRecord>, { strings, styles, textAt }: Book): SheetRow[] {
  const rows: SheetRow[] = [];
  /** A formula's text comes in a record of its own. */
  let formula: Buffer | undefined;
  const put = (place: Buffer, cell: Cell | undefined, columnsOn = 0): void => {
    if (cell === undefined) return;
    const index = place.readUInt16LE(0);
    rows[index] ??= { number: index + 1, cells: [] };
    rows[index].cells[place.readUInt16LE(2) + columnsOn] = cell;
  };
  for (const record of records) {
    const data = record.parts[0] as Buffer;
    const numberCell = (number: number, styleAt = 4): Cell =>
      styles[data.readUInt16LE(styleAt)]?.(number) ?? { number };
    switch (record.type) {
      case RECORD.sharedLabel:
        if (data.readUInt32LE(6) >= strings.length) throw new Error('a shared text is missing');
        put(data, strings[data.readUInt32LE(6)]);
        break;
      case RECORD.label:
      case RECORD.richLabel:
        put(data, textCell(textAt(record, 6)));
        break;
      case RECORD.number:
        put(data, numberCell(data.readDoubleLE(6)));
        break;
      case RECORD.packedNumber:
      case RECORD.packedNumbers:
        for (let at = 4; at + 6 <= data.length; at += 6)
          put(data, numberCell(unpackNumber(data.readInt32LE(at + 2)), at), (at - 4) / 6);
        break;
      case RECORD.boolOrError:
        put(data, boolOrError(data[6], data[7] === 1));
        break;
      case RECORD.formula:
        formula = data;
        if (data.readUInt16LE(12) !== 0xffff) put(data, numberCell(data.readDoubleLE(6)));
        else if (data[6] === 1 || data[6] === 2) put(data, boolOrError(data[8], data[6] === 2));
        break;
      case RECORD.formulaText:
        if (formula) put(formula, textCell(textAt(record, 0)));
    }
  }
  return rows.filter(Boolean);
}

/** Excel 97 to 2003, and Excel 95, which accounting programs still write. Undefined for another kind of document. */
export function readXls(bytes: Buffer): Sheet[] | undefined {
  const container = CFB.parse(bytes);
  if (CFB.find(container, 'EncryptedPackage')) throw new Refusal('invalid', say.hasPassword);
  const content = (CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book'))?.content;
  if (!content) return undefined;
  const stream = Buffer.from(content);
  // The programs that name no code page write Cyrillic.
  let codePage = 1251;
  const decode = stream.readUInt16LE(4) === EXCEL_97 ? undefined : (text: Buffer) => iconv.decode(text, `${codePage}`);
  const book: Book = {
    strings: [],
    styles: [],
    textAt: (record, at, lengthBytes = 2) => new TextReader(record, at, decode).text(lengthBytes),
  };
  const codes = new Map<number, string>();
  const formatIds: number[] = [];
  const sheets: Sheet[] = [];
  let is1904 = false;
  for (const record of recordsFrom(stream, 0)) {
    const data = record.parts[0] as Buffer;
    switch (record.type) {
      case RECORD.password:
        throw new Refusal('invalid', say.hasPassword);
      case RECORD.codePage:
        codePage = data.readUInt16LE();
        break;
      case RECORD.dateMode:
        is1904 = data[0] === 1;
        break;
      case RECORD.format:
        codes.set(data.readUInt16LE(), book.textAt(record, 2, decode ? 1 : 2));
        break;
      case RECORD.style:
        formatIds.push(data.readUInt16LE(2));
        break;
      case RECORD.sharedTexts: {
        const texts = new TextReader(record, 8);
        while (texts.hasMore && book.strings.length < data.readUInt32LE(4)) book.strings.push(textCell(texts.text(2)));
        break;
      }
      case RECORD.sheet: {
        const rows = (): SheetRow[][] => [readRows(recordsFrom(stream, data.readUInt32LE()), book)];
        const isWorksheet = data[5] === 0;
        if (isWorksheet) sheets.push({ name: book.textAt(record, 6, 1), isHidden: (data.readUInt8(4) & 3) > 0, rows });
      }
    }
  }
  book.styles = formatIds.map((id) => numberReader(id, codes.get(id), is1904));
  return sheets;
}
