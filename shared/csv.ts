import { stringify } from 'csv-stringify/browser/esm/sync';

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/**
 * Rows as a file for spreadsheets: a BOM so that Excel reads UTF-8, and an apostrophe before a cell that would run as a
 * formula. Semicolons and tabs are quoted too, since some spreadsheets split on them.
 */
export function toCsv(rows: readonly (readonly unknown[])[]): string {
  return stringify([...rows], {
    bom: true,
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
