import { type Sheet, type SheetRow, textCell } from './sheet.ts';
import { attribute, readXml } from './xml.ts';

const MOST_COLUMNS = 2000;

/** A YML feed's offers, numbered from 1. Attributes, elements and named `param`s are its columns. */
export async function readFeed(xml: string): Promise<Sheet> {
  const columns = new Map<string, number>();
  const rows: SheetRow[] = [];
  let cells: (string | undefined)[] = [];
  let [depth, column, text] = [0, '', ''];
  const put = (name: string, value: string): void => {
    if (!columns.has(name) && columns.size < MOST_COLUMNS) columns.set(name, columns.size);
    const [at, cell] = [columns.get(name), textCell(value)];
    if (at !== undefined && cell) cells[at] = cells[at] ? `${cells[at]}\n${cell}` : cell;
  };
  await readXml([xml], {
    open(name, attributes) {
      if (depth > 0) {
        if (++depth === 2) [column, text] = [(name === 'param' && attribute(attributes(), 'name')) || name, ''];
      } else if (name === 'offer' || name === 'item') {
        [depth, cells] = [1, []];
        for (const key of Object.keys(attributes())) put(key, attribute(attributes(), key) ?? '');
      }
    },
    text(part) {
      if (depth > 1) text += part;
    },
    close() {
      if (depth === 2) put(column, text);
      if (depth > 0 && --depth === 0) rows.push({ number: rows.length + 1, cells });
    },
  });
  return { isFeed: true, rows: () => [[{ number: 0, cells: [...columns.keys()] }], rows] };
}
