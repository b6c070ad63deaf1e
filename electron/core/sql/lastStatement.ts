import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { literal } from './bind.ts';
import type { Cell } from './cells.ts';
import type { ModuleConnection, StatementResult } from './moduleConnection.ts';
import { type Edit, edited, quoted } from './references.ts';
import { keyword, tokensOf } from './tokens.ts';

const SHOW_WARNINGS = /^\s*SHOW\s+(COUNT\s*\(\s*\*\s*\)\s*)?(WARNINGS|ERRORS)\b/i;
/** The server counts more rows than such a select gives. */
const SKIPS_ROWS = /SQL_CALC_FOUND_ROWS|\bOFFSET\b|\bLIMIT\s+\d+\s*,/i;

/**
 * Answers a module's questions about its last statement. Toolroom's own statements come between a module's, so the
 * server would answer about one of those.
 */
export class LastStatement {
  #rowCount = -1;
  /** Undefined while only the server knows. */
  #foundRows: number | undefined = 0;
  /** Each as its level, code and message. Undefined after a select, whose warnings the server still has. */
  #warnings: Cell[][] | undefined;

  /** The statement with those questions replaced by their answers. Every statement must pass here before it is sent. */
  async answered(connection: ModuleConnection, sql: string, isSelect: boolean): Promise<string> {
    const [asked, counts, kind = ''] = SHOW_WARNINGS.exec(sql) ?? [];
    if (asked) return this.#warnings ? this.#shown(kind, Boolean(counts), sql.slice(asked.length)) : sql;
    this.#foundRows ??= Number((await connection.cells('SELECT FOUND_ROWS()'))[0]?.[0]);
    if (!/ROW_COUNT|FOUND_ROWS|WARNING_COUNT/i.test(sql)) return sql;
    const answers: Record<string, number | undefined> = {
      'ROW_COUNT ( )': this.#rowCount,
      'FOUND_ROWS ( )': this.#foundRows,
      '@ @ WARNING_COUNT': this.#warnings?.length,
    };
    const tokens = [...tokensOf(sql)];
    const edits = tokens.flatMap(({ start, depth }, at): Edit[] => {
      const answer =
        answers[
          tokens
            .slice(at, at + 3)
            .map(keyword)
            .join(' ')
        ];
      const end = tokens[at + 2]?.end;
      if (answer === undefined || !end) return [];
      const around = `${keyword(tokens[at - 1])} ${tokens[at + 3]?.text.toUpperCase() ?? ';'}`;
      const isColumn =
        isSelect &&
        depth === 0 &&
        /^(SELECT|,) (,|;|FROM)$/.test(around) &&
        !tokens.slice(0, at).some((token) => keyword(token) === 'FROM');
      return [{ start, end, text: `(${answer})${isColumn ? ` AS ${quoted(sql.slice(start, end))}` : ''}` }];
    });
    return edited(sql, edits);
  }

  noteResult(sql: string, { rows, affectedRows, warnings }: StatementResult): void {
    const hasRows = rows.fields.length > 0;
    this.#rowCount = hasRows ? -1 : affectedRows;
    if (SHOW_WARNINGS.test(sql)) return;
    this.#warnings = hasRows ? undefined : warnings;
    if (hasRows) this.#foundRows = SKIPS_ROWS.test(sql) ? undefined : rows.count;
  }

  noteError(error: unknown): void {
    const number = sqlErrorNumber(error);
    this.#rowCount = -1;
    if (number) this.#warnings = [['Error', String(number), (error as Error).message]];
  }

  #shown(kind: string, counts: boolean, limit: string): string {
    const isErrors = kind.toUpperCase() === 'ERRORS';
    const rows = this.#warnings?.filter(([level]) => !isErrors || level === 'Error') ?? [];
    if (counts) return `SELECT ${rows.length} AS ${quoted(`@@session.${isErrors ? 'error' : 'warning'}_count`)}`;
    const selects = rows.map((row) => ` UNION ALL SELECT ${row.map(literal)}`);
    return `SELECT '' AS Level, '' AS Code, '' AS Message FROM DUAL WHERE FALSE${selects.join('')} ${limit}`;
  }
}
