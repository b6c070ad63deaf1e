import { range } from 'es-toolkit';
import { asText } from '../database/sql.ts';
import type { Cell } from '../sql/cells.ts';
import { columnNamed, type ShapeColumn, type TableShape } from '../sql/tableShape.ts';
import type { GivenRows } from '../sql/writeStatement.ts';
import type { Row, SettledPart } from './parts.ts';
import { layoutOf } from './targets.ts';

/** The cell that a column makes of a text which it takes without a warning. Undefined where there is any doubt. */
type Storing = (text: string) => Cell | undefined;

const unchangedIf =
  (pattern: RegExp): Storing =>
  (text) =>
    pattern.test(text) ? text : undefined;

function storingOf({ type, kind, isNullable }: ShapeColumn, { definition }: TableShape): Storing {
  if (type.includes('zerofill')) return () => undefined;
  if (kind === 'integer') return unchangedIf(/^(0|-?[1-9]\d*)$/);
  if (type === 'date') return unchangedIf(/^\d{4}-\d\d-\d\d$/);
  if (type === 'datetime') return unchangedIf(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/);
  const scale = Number(/^decimal\(\d+,([1-9]\d*)\)/.exec(type)?.[1]);
  if (scale) {
    return (text) => {
      const [, whole, fraction = ''] = /^(0|-?[1-9]\d*)(?:\.(\d+))?$/.exec(text) ?? [];
      return whole && fraction.length <= scale ? `${whole}.${fraction.padEnd(scale, '0')}` : undefined;
    };
  }
  const isUnicode = definition.includes('CHARSET=utf8') && !/CHARACTER SET (?!utf8)/.test(definition);
  if (!isUnicode || !/^(\w*text|(var)?char\(\d+\))$/.test(type)) return () => undefined;
  // Spaces and line ends at the end may be cut without a warning, and one of MariaDB's modes stores the empty text as NULL.
  return (text) => (text.trimEnd() !== text || (text === '' && isNullable) ? undefined : text);
}

/**
 * The rows that a plain INSERT will add, if their values settle that beyond doubt. Reading a large
 * import back takes as long as inserting it.
 */
export function foreseenPart(shape: TableShape, given: GivenRows): SettledPart | undefined {
  const listed = given.names.map((name) => columnNamed(shape, name));
  const cells = [...new Set([...shape.key, ...shape.columns])].map((column) => {
    const [place, storing] = [listed.indexOf(column), storingOf(column, shape)];
    return (row: number): Cell | undefined => {
      const text = place < 0 ? column.plainDefault : asText(given.at(row, place));
      if (text === null) return column.isNullable && column.kind !== 'timestamp' ? null : undefined;
      return typeof text === 'string' && (column !== shape.auto || Number(text) > 0) ? storing(text) : undefined;
    };
  });
  const rows = range(given.count).map((row) => cells.map((cellIn) => cellIn(row)));
  if (!rows.every((row): row is Row => !row.includes(undefined))) return undefined;
  return { ...layoutOf(shape), pairs: rows.map((row) => [null, row]) };
}
