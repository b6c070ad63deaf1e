import { strToU8, zipSync } from 'fflate';
import { columnLetter } from './headers.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats';
/** Longer numbers and those with a leading zero stay text, since a spreadsheet would change them. */
const NUMBER = /^-?(?:0|[1-9]\d{0,10})(?:\.(\d{1,4}))?$/;
/** A number's style is the count of its decimals. */
const DECIMALS = [1, 2, 3, 4];
const NOT_IN_XML = /(?![\t\n])[\p{Cc}\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4}_)/gu;

type Rows = readonly (readonly (string | null | undefined)[])[];

/** Excel opens no workbook with more rows or a longer cell. */
export function fitsXlsx(rows: Rows): boolean {
  return rows.length <= 1_048_576 && rows.every((cells) => cells.every((text) => (text?.length ?? 0) <= 32_767));
}

function cellXml(text: string | null | undefined, place: string): string {
  if (!text) return '';
  const number = NUMBER.exec(text);
  if (number) return `<c r="${place}" s="${number[1]?.length ?? 0}"><v>${text}</v></c>`;
  const escaped = text
    .replace(NOT_IN_XML, (mark) => `_x${mark.charCodeAt(0).toString(16).padStart(4, '0')}_`)
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

function relations(...targets: [type: string, target: string][]): string {
  const list = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join('')}</Relationships>`;
}

/** A workbook of one sheet. No cell is a formula, whatever its text. */
export function writeXlsx(rows: Rows): Uint8Array {
  const data = rows.map(
    (cells, at) =>
      `<row r="${at + 1}">${cells.map((text, column) => cellXml(text, columnLetter(column) + (at + 1))).join('')}</row>`,
  );
  const part = (name: string, type: string): string =>
    `<Override PartName="/xl/${name}.xml" ContentType="${TYPE}-officedocument.spreadsheetml.${type}+xml"/>`;
  const formats = DECIMALS.map((count) => `<numFmt numFmtId="${163 + count}" formatCode="0.${'0'.repeat(count)}"/>`);
  const styles = DECIMALS.map((count) => `<xf numFmtId="${163 + count}" applyNumberFormat="1"/>`);
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="${TYPE}-package.relationships+xml"/>${part('workbook', 'sheet.main')}${part('worksheets/sheet1', 'worksheet')}${part('styles', 'styles')}</Types>`,
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><numFmts>${formats.join('')}</numFmts><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}"><sheetData>${data.join('')}</sheetData></worksheet>`,
  };
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(declaration + xml)])));
}
