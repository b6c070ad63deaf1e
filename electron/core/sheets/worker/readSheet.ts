import type { Mapping, SheetFile, SheetPreview, SourceReport } from '../../../../shared/sheets/mapping.ts';
import { say } from '../../../../shared/sheets/wordings.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { openFile } from '../formats/openFile.ts';
import type { Sheet } from '../formats/sheet.ts';
import { findTable, sheetNames } from './findTable.ts';
import { sampleRows, type Taken, takeRows } from './takeRows.ts';

export type TakenRows = Omit<Taken, 'counts'> & { report: SourceReport };

const SAMPLE_ROWS = 3;

function open({ content }: SheetFile): Promise<Sheet[]> {
  return openFile(Buffer.from(content.buffer, content.byteOffset, content.length));
}

async function preview(source: SheetFile & Pick<Mapping, 'sheet' | 'header'>): Promise<SheetPreview> {
  const sheets = await open(source);
  const table = await findTable(sheets, source);
  const { sheet, header, columns } = table;
  return { sheets: sheetNames(sheets), sheet: sheet.name, header, columns, rows: sampleRows(table, SAMPLE_ROWS) };
}

async function rows(source: SheetFile & Mapping): Promise<TakenRows> {
  const { name, columns, numbers = [], dates = [] } = source;
  const unmapped = [...numbers, ...dates].filter((key) => !Object.hasOwn(columns, key));
  if (unmapped.length > 0 || Object.keys(columns).length === 0)
    throw new Refusal('invalid', say.unmapped(unmapped, Object.keys(columns)));
  const sheets = await open(source);
  const table = await findTable(sheets, source);
  const { counts, ...taken } = await takeRows(table, source);
  const others = sheetNames(sheets.filter((sheet) => sheet !== table.sheet));
  const report = {
    name,
    sheet: table.sheet.name,
    header: table.header,
    rows: taken.rowNumbers.length,
    passed_over: counts,
  };
  return { ...taken, report: { ...report, ...(others.length > 0 && { other_sheets: others }) } };
}

/** What the worker can be asked. */
export const sheetJobs = { preview, rows };
