import { posix } from 'node:path';
import { type NumberReader, numberReader } from './numberFormats.ts';
import { type Cell, type Sheet, type SheetRow, textCell } from './sheet.ts';
import { type Attributes, attribute, readXml, walkXml } from './xml.ts';
import type { Zip } from './zip.ts';

type Relation = { id?: string; type: string; path: string };

type Book = { strings: (string | undefined)[]; styles: NumberReader[] };

const LAST_COLUMN = 16_384;

async function relationsOf(zip: Zip, part: string): Promise<Relation[]> {
  const folder = posix.dirname(part);
  const relations: Relation[] = [];
  await readXml(zip.text(posix.join(folder, '_rels', `${posix.basename(part)}.rels`)), {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const { Id: id, Type = '', Target = '' } = attributes();
      const path = posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1);
      relations.push({ id, type: posix.basename(Type), path });
    },
  });
  return relations;
}

function stringCell(text: string): string | undefined {
  return textCell(text.replace(/_x([\da-fA-F]{4})_/g, (_all, code) => String.fromCharCode(Number.parseInt(code, 16))));
}

async function readStrings(xml: AsyncIterable<string>): Promise<Book['strings']> {
  const strings: Book['strings'] = [];
  let [text, isText, isPhonetic] = ['', false, false];
  await readXml(xml, {
    open(name) {
      isPhonetic ||= name === 'rPh';
      isText = name === 't' && !isPhonetic;
    },
    text(part) {
      if (isText) text += part;
    },
    close(name) {
      isText = false;
      if (name === 'rPh') isPhonetic = false;
      if (name !== 'si') return;
      strings.push(stringCell(text));
      text = '';
    },
  });
  return strings;
}

async function readStyles(xml: AsyncIterable<string>, is1904: boolean): Promise<NumberReader[]> {
  const codes = new Map<number, string | undefined>();
  const styles: NumberReader[] = [];
  let list = '';
  await readXml(xml, {
    open(name, attributes) {
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      const id = Number(attributes().numFmtId ?? 0);
      if (name === 'numFmt' && list === 'numFmts') codes.set(id, attribute(attributes(), 'formatCode'));
      if (name === 'xf' && list === 'cellXfs') styles.push(numberReader(id, codes.get(id), is1904));
    },
    close(name) {
      if (name === list) list = '';
    },
  });
  return styles;
}

function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + (place.charCodeAt(at) & 31);
  return column - 1;
}

function cellOf({ strings, styles }: Book, { t: type = 'n', s: style }: Attributes, value: string): Cell | undefined {
  switch (type) {
    case 's':
      if (!(Number(value) < strings.length)) throw new Error('a shared text is missing');
      return strings[Number(value)];
    case 'n': {
      const number = value.trim() === '' ? Number.NaN : Number(value);
      // Other programs than Excel may write more digits than a float holds.
      if (!Number.isFinite(number) || (value.length > 15 && /^\d+$/.test(value))) return textCell(value);
      return styles[Number(style ?? 0)]?.(number) ?? { number };
    }
    case 'b':
      return value === '1' ? 'TRUE' : 'FALSE';
    case 'e':
      return { error: value };
    case 'd':
      return { date: value.slice(0, 19).replace('T', ' ').replace(' 00:00:00', '') };
    default:
      return stringCell(value);
  }
}

async function* readRows(xml: AsyncIterable<string>, book: Book): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row: SheetRow = { number: 0, cells: [] };
  let cell: Attributes = {};
  let [column, value, isValue, isPhonetic, isFormula] = [-1, '', false, false, false];
  const chunks = walkXml(xml, {
    open(name, attributes) {
      isValue = name === 'v' || (name === 't' && !isPhonetic);
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        value = '';
        isFormula = false;
      } else if (name === 'row') {
        row = { number: Number(attributes().r ?? row.number + 1), cells: [] };
        column = -1;
      } else if (name === 'f') isFormula = true;
      else if (name === 'rPh') isPhonetic = true;
    },
    text(part) {
      if (isValue) value += part;
    },
    close(name) {
      isValue = false;
      if (name === 'c') {
        if (column < 0 || column >= LAST_COLUMN) throw new Error(`there is no cell ${cell.r}`);
        const isUncomputed = isFormula && cell.t !== 'str';
        const read = value !== '' ? cellOf(book, cell, value) : isUncomputed ? { error: '=' } : undefined;
        if (read !== undefined) row.cells[column] = read;
      } else if (name === 'row' && row.cells.length > 0) rows.push(row);
      else if (name === 'rPh') isPhonetic = false;
    },
  });
  for await (const _ of chunks) yield rows.splice(0);
}

/** A sheet is unpacked as it is read, so only the workbook's shared texts are held whole. */
export async function readXlsx(zip: Zip): Promise<Sheet[] | undefined> {
  const main = (await relationsOf(zip, '')).find(({ type }) => type === 'officeDocument')?.path;
  if (!main || !/workbook[^/]*\.xml$/i.test(main)) return undefined;
  const relations = await relationsOf(zip, main);
  const listed: Attributes[] = [];
  let is1904 = false;
  await readXml(zip.text(main), {
    open(name, attributes) {
      if (name === 'sheet') listed.push(attributes());
      if (name === 'workbookPr') is1904 ||= /^(1|true)$/.test(attributes().date1904 ?? '');
    },
  });
  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (wanted) => relations.find(({ type, path }) => type === wanted && zip.has(path))?.path,
  );
  const book: Book = {
    strings: strings ? await readStrings(zip.text(strings)) : [],
    styles: styles ? await readStyles(zip.text(styles), is1904) : [],
  };
  return listed.flatMap((sheet): Sheet[] => {
    const part = relations.find(({ id }) => id === attribute(sheet, 'id'));
    if (part?.type !== 'worksheet') return [];
    const isHidden = (sheet.state ?? 'visible') !== 'visible';
    return [{ name: attribute(sheet, 'name'), isHidden, rows: () => readRows(zip.text(part.path), book) }];
  });
}
