import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { PLAIN_ENGINE } from '../sql/tableShape.ts';
import { keyword, tokensOf } from '../sql/tokens.ts';
import { Obstacle } from './obstacle.ts';

const HARMLESS_SETTINGS = new Set([
  'NAMES',
  'TIME_ZONE',
  'GROUP_CONCAT_MAX_LEN',
  'FOREIGN_KEY_CHECKS',
  'UNIQUE_CHECKS',
  'SQL_BIG_SELECTS',
  'SQL_SAFE_UPDATES',
  'LC_TIME_NAMES',
  'MAX_HEAP_TABLE_SIZE',
  'TMP_TABLE_SIZE',
  'SORT_BUFFER_SIZE',
  'DIV_PRECISION_INCREMENT',
]);

/** Lets through user variables and settings that can neither make the session writable nor change how SQL is read. */
export function requireHarmlessSet(sql: string): void {
  const outer = [...tokensOf(sql)].filter((token) => token.depth === 0).slice(1);
  const assignments = outer
    .map((token) => (token.kind === 'hidden' ? ', hidden' : keyword(token) || '?'))
    .join(' ')
    .split(',');
  for (const assignment of assignments) {
    const [name = '', next] = assignment
      .trim()
      .replace(/^(@ @ )?((SESSION|LOCAL) (\. )?)?/, '')
      .split(' ');
    const isUserVariable = name === '@' && next !== '@';
    if (!isUserVariable && !HARMLESS_SETTINGS.has(name))
      throw new Obstacle(`it sets ${name.toLowerCase()} for its SQL session`);
  }
}

/** For a statement about to run while the session is writable: nothing in it may reach a real table. */
export async function requireSelfContained(connection: ModuleConnection, catalog: Catalog, sql: string): Promise<void> {
  const tokens = [...tokensOf(sql)];
  const called = new Set<string>();
  tokens.forEach((token, at) => {
    const word = keyword(token);
    const engine = tokens[keyword(tokens[at + 1]) === '=' ? at + 2 : at + 1]?.text.replace(/['"]/g, '') ?? '';
    const isRisky =
      token.kind === 'hidden' ||
      (/^(RENAME|EXCHANGE|CONVERT|DIRECTORY|NEXTVAL|SETVAL)$/.test(word) &&
        (word !== 'CONVERT' || (token.depth === 0 && keyword(tokens[at + 1]) !== '('))) ||
      (word === 'NEXT' && keyword(tokens[at + 1]) === 'VALUE') ||
      (word === 'ENGINE' && token.depth === 0 && !PLAIN_ENGINE.test(engine));
    if (isRisky)
      throw new Obstacle(
        `it defines a temporary table with ${token.text.slice(0, 40)}, which could reach beyond that table`,
      );
    if (keyword(tokens[at + 1]) === '(') called.add(token.text.toLowerCase());
  });
  if (!tokens.some((token) => keyword(token) === 'SELECT')) return;
  const functions = await catalog.storedFunctions();
  const stored = functions.find(({ name }) => called.has(name));
  if (stored)
    throw new Obstacle(`it fills a temporary table through the stored function ${stored.name}, which could write`);
  if (functions.length === 0) return;
  const named = new Set(tokens.map((token) => token.text.toLowerCase()));
  const views = await connection.cells(
    "SELECT LOWER(table_name) AS name FROM information_schema.views WHERE table_schema NOT IN ('sys', 'mysql')",
  );
  const view = views.flat().find((name) => named.has(name ?? ''));
  if (view) throw new Obstacle(`it fills a temporary table from the view ${view}, whose functions could write`);
}
