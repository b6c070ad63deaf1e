import { keyword, tokensOf } from '../sql/tokens.ts';
import { misuse, named, text, whole } from './arguments.ts';
import { type MethodGroup, ReadyJson } from './moduleCall.ts';
import { namedRow, send } from './statements.ts';

const QUALIFIER = /(?<![\w.])[A-Za-z_]\w*\.(?=[A-Za-z_])/g;
/** A sort key may come from an agent, so it holds no quote, comma, comment or query. */
const SORT_KEY = /^(?!.*(--|\/\*|\bselect\b))[\w .():+\-*/%<>=!]+$/i;

function isBalanced(expression: string): boolean {
  let depth = 0;
  return [...expression].every((sign) => (sign === '(' ? ++depth : sign === ')' ? --depth : depth) >= 0) && depth === 0;
}

function sortTerm([key, direction]: [string, unknown]): string {
  if (!SORT_KEY.test(key) || !isBalanced(key))
    throw misuse(`[${key}] cannot be sorted by - name a selected column, or an expression without quotes and commas`);
  if (!/^(asc|desc)$/i.test(String(direction))) throw misuse(`the direction of [${key}] is asc or desc`);
  // Outside the wrapped statement its tables have no names.
  const bare = key.trim().replace(QUALIFIER, '');
  return `${/^[A-Za-z_]\w*$/.test(bare) ? `\`${bare}\`` : bare} ${direction}`;
}

function withoutSemicolon(statement: string): string {
  const last = [...tokensOf(statement)].at(-1);
  return keyword(last) === ';' ? statement.slice(0, last?.start) : statement;
}

function rowCount(value: unknown, name: string): number {
  const count = whole(value, name);
  if (count < 0) throw misuse(`${name} cannot be below 0`);
  return count;
}

export const pageMethods = {
  async SqlSelectPage(call, _line, sql, order, from, size, params) {
    const [offset, limit] = [rowCount(from, '$offset'), rowCount(size, '$limit')];
    const terms = Object.entries(named(order, '$order')).map(sortTerm);
    const wrapped = `FROM (${withoutSemicolon(text(sql, '$sql'))}\n) AS page`;
    const [total] = (await send(call, `SELECT COUNT(*) ${wrapped}`, params)).rows.first;
    const sorting = terms.length > 0 ? `ORDER BY ${terms.join(', ')}` : '';
    const { rows } = await send(call, `SELECT * ${wrapped} ${sorting} LIMIT ${offset}, ${limit}`, params);
    const page = { total: Number(total), offset, limit, rows: rows.toLists().map((cells) => namedRow(rows, cells)) };
    return ReadyJson.of(new Map(Object.entries(page)), rows.hasBytes);
  },
} satisfies MethodGroup;
