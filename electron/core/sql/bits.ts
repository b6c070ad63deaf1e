import { type Edit, edited } from './references.ts';
import { columnNamed, type TableShape } from './tableShape.ts';
import { itemsOf, keyword, type Token } from './tokens.ts';
import type { WriteStatement } from './writeStatement.ts';

/** Each value that stands alone after `column =` or in a row of VALUES, with its column. */
function storedValues(write: WriteStatement, shape: TableShape): [column: string, value: Token[]][] {
  const assigned = write.tokens.flatMap((token, at): [string, Token[]][] =>
    keyword(token) === '=' ? [[write.tokens[at - 1]?.text ?? '', write.tokens.slice(at + 1, at + 2)]] : [],
  );
  if (write.verb !== 'insert') return assigned;
  const rows = /^VALUES?$/.test(keyword(write.values[0])) ? itemsOf(write.values.slice(1)) : [];
  const names = write.columns ?? shape.visibleNames;
  return assigned.concat(
    rows.flatMap((row) => itemsOf(row.slice(1, -1), 1).map((value, at): [string, Token[]] => [names[at] ?? '', value])),
  );
}

/** Bound as text, 5 would go into a BIT column as the bits of the character "5". */
export function withBitsAsNumbers(write: WriteStatement, shapes: readonly TableShape[]): string {
  const edits = shapes
    .filter(({ columns }) => columns.some(({ kind }) => kind === 'bit'))
    .flatMap((shape) => storedValues(write, shape).filter(([name]) => columnNamed(shape, name)?.kind === 'bit'))
    .flatMap(([, [token, more]]): Edit[] =>
      token && !more && /^'\d+'$/.test(token.text) ? [{ ...token, text: token.text.slice(1, -1) }] : [],
    );
  return edited(write.sql, [...new Map(edits.map((edit) => [edit.start, edit])).values()]);
}
