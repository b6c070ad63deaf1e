import type { Cell } from './sheet.ts';

/** Makes the cell of a number that has one format. */
export type NumberReader = (number: number) => Cell;

const DAY_SECONDS = 86_400;
/** 1970-01-01, as each of Excel's two calendars counts days. */
const UNIX_EPOCH = { 1900: 25_569, 1904: 24_107 };
/** The year 10000. */
const LAST_DAY = 2_958_466;

function isBuiltInDate(id: number): boolean {
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

function dateCell(days: number, is1904: boolean): Cell {
  if (!(days >= 0 && days < LAST_DAY)) return { error: '####' };
  const seconds = Math.round((days - UNIX_EPOCH[is1904 ? 1904 : 1900]) * DAY_SECONDS);
  const moment = new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', ' ');
  return days < 1 ? moment.slice(11) : { date: moment.replace(' 00:00:00', '') };
}

/** `code` is absent for a format that Excel knows by its `id`. */
export function numberReader(id: number, code: string | undefined, is1904: boolean): NumberReader {
  const [positive = ''] = (code ?? (id === 2 ? '0.00' : '')).split(';');
  const signs = positive.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|general/gi, '');
  if (code === undefined ? isBuiltInDate(id) : /^[^#?]*[dmyhs][^#?]*$/i.test(signs) && !/^[\s,.]*0/.test(signs))
    return (days) => dateCell(days, is1904);
  const mask = positive.replace(/\[[^\]]*\]/g, '');
  const isMask = /^0\.0+$/.test(mask) || /^[ -]*0[ -]*0[0 -]*$/.test(signs);
  return isMask ? (number) => ({ number, mask }) : (number) => ({ number });
}
