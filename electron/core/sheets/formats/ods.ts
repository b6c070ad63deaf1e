import { say } from '../../../../shared/sheets/wordings.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { type Cell, plainDigits, type Sheet, type SheetRow, textCell } from './sheet.ts';
import { type Attributes, attribute, readXml } from './xml.ts';
import type { Zip } from './zip.ts';

const LAST_COLUMN = 16_384;
const MOST_SPACES = 1000;

function cellOf(attributes: Attributes, text: string): Cell | undefined {
  const shown = textCell(text);
  if (attributes['calcext:value-type'] === 'error') return { error: shown ?? '=' };
  switch (attributes['office:value-type']) {
    case 'float':
    case 'currency':
    case 'percentage': {
      const number = Number(attributes['office:value']);
      // Some programs store a formula's error as 0, and name it only in the text.
      if (!Number.isFinite(number) || /^(#[^#]|Err:)/.test(shown ?? '')) return { error: shown ?? '=' };
      const isPadded = shown && /^\d[\d-]+$/.test(shown) && Number(shown.replaceAll('-', '')) === number;
      const hasDecimals =
        shown && /^\d+[.,]\d*0$/.test(shown) && plainDigits(number).split('.')[0] === shown.split(/[.,]/)[0];
      if (hasDecimals) return { number, mask: shown.replace(/\d+./, '0.').replace(/\d/g, '0') };
      return isPadded ? { number, mask: shown.replace(/\d/g, '0') } : { number };
    }
    case 'date':
      return { date: (attributes['office:date-value'] ?? '').slice(0, 19).replace('T', ' ').replace(' 00:00:00', '') };
    case undefined:
      return shown ?? (attributes['table:formula'] ? { error: '=' } : undefined);
    default:
      return shown;
  }
}

function repeats(count: string | undefined): number {
  return Math.max(1, Math.floor(Number(count)) || 1);
}

/** Every sheet is in one part, so all are read at once. */
export async function readOds(zip: Zip): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  const hiddenStyles = new Set<string | undefined>();
  let style: string | undefined;
  let rows: SheetRow[] = [];
  let cells: SheetRow['cells'] = [];
  let cell: Attributes = {};
  let paragraphs: string[] = [];
  let [rowNumber, rowRepeats, column, rowCount] = [1, 1, 0, 0];
  /** How deep the parser is in a cell, and whether that is in the cell's own text and not in a comment or a picture. */
  let [depth, isText] = [0, false];
  const addText = (text: string): void => {
    if (isText) paragraphs[paragraphs.length - 1] += text;
  };
  const openInCell = (name: string, attributes: () => Attributes): void => {
    if (++depth === 2 && name === 'p') isText = paragraphs.push('') > 0;
    else if (name === 's') addText(' '.repeat(Math.min(repeats(attributes()['text:c']), MOST_SPACES)));
    else if (name === 'tab' || name === 'line-break') addText(name === 'tab' ? '\t' : '\n');
  };
  const closeCell = (): void => {
    const read = cellOf(cell, paragraphs.join('\n'));
    const end = column + repeats(cell['table:number-columns-repeated']);
    if (read !== undefined) for (; column < Math.min(end, LAST_COLUMN); column++) cells[column] = read;
    column = end;
  };
  await readXml(zip.text('content.xml'), {
    open(name, attributes) {
      if (depth > 0) openInCell(name, attributes);
      else if (name === 'table-cell' || name === 'covered-table-cell')
        [cell, paragraphs, depth] = [attributes(), [], 1];
      else if (name === 'table-row')
        [cells, column, rowRepeats] = [[], 0, repeats(attributes()['table:number-rows-repeated'])];
      else if (name === 'style') style = attributes()['style:name'];
      else if (name === 'table-properties' && attributes()['table:display'] === 'false') hiddenStyles.add(style);
      else if (name === 'table') {
        const own: SheetRow[] = [];
        const isHidden = hiddenStyles.has(attributes()['table:style-name']);
        sheets.push({ name: attribute(attributes(), 'name'), isHidden, rows: () => [own] });
        [rows, rowNumber] = [own, 1];
      }
    },
    text: addText,
    close(name) {
      if (depth > 0) {
        if (--depth === 1) isText = false;
        if (depth === 0) closeCell();
      } else if (name === 'table-row') {
        if (cells.length > 0) {
          rowCount += rowRepeats;
          if (rowCount > limits.sheetRows) throw new Refusal('too_large', say.tooManyRows);
          for (let copy = 0; copy < rowRepeats; copy++) rows.push({ number: rowNumber + copy, cells });
        }
        rowNumber += rowRepeats;
      }
    },
  });
  return sheets;
}
