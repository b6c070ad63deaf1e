import { stringify } from 'csv-stringify/browser/esm/sync';

export type Delimiter = ',' | '\t';

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/**
 * Rows as a file for spreadsheets: a BOM so that Excel reads UTF-8, and an apostrophe before a cell that would run as a
 * formula. Semicolons and tabs are quoted too, since some spreadsheets split on them. With tabs, it is text to
 * paste into one, and has no BOM.
 */
export function toCsv(rows: readonly (readonly unknown[])[], delimiter: Delimiter = ','): string {
  return stringify([...rows], {
    delimiter,
    bom: delimiter === ',',
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: /[;\t\r\n]/,
    cast: {
      boolean: String,
      // The database sends numbers as text, and -10.50 is no formula.
      string: (value) => (NEGATIVE_NUMBER.test(value) ? { value, escape_formulas: false } : value),
    },
  });
}
