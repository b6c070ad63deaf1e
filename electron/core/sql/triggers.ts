import { escapeRegExp } from 'es-toolkit';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { keyword, tokensOf } from './tokens.ts';

const GRANTS_KEPT_MS = 10_000;

export type Trigger = {
  name: string;
  event: 'INSERT' | 'UPDATE' | 'DELETE';
  /** The columns, in lower case, that it may set in a row before that is stored. Undefined where its body is hidden. */
  fills: string[] | undefined;
};

const keptGrants = new WeakMap<Store, { until: number; lines: string[] }>();

function filledColumns(body: string): string[] {
  const tokens = [...tokensOf(body)];
  // A column is only read where it is not followed by an assignment. A procedure may fill one that it is passed.
  const callsProcedure = tokens.some((token) => keyword(token) === 'CALL');
  return tokens.flatMap((token, at) =>
    tokens[at - 2]?.text.toUpperCase() === 'NEW' && (callsProcedure || /^[=:]$/.test(keyword(tokens[at + 1])))
      ? token.text.toLowerCase()
      : [],
  );
}

export async function readTriggers({ db }: Store, table: string): Promise<Trigger[]> {
  const rows = await db.rows<Omit<Trigger, 'fills'> & { timing: string; body: string | null }>(sql`
    SELECT trigger_name AS name, event_manipulation AS event, action_timing AS timing, action_statement AS body
    FROM information_schema.triggers WHERE event_object_schema = DATABASE() AND event_object_table = ${table}`);
  return rows.map(({ name, event, timing, body }) => ({
    name,
    event,
    fills: timing === 'AFTER' ? [] : body ? filledColumns(body) : undefined,
  }));
}

/** A grant names its databases as LIKE does. */
function matches(pattern: string, database: string): boolean {
  const source = pattern.replace(/\\?./g, (part) => ({ '%': '.*', _: '.' })[part] ?? escapeRegExp(part.slice(-1)));
  return pattern === '*' || new RegExp(`^${source}$`).test(database);
}

/** Without the TRIGGER privilege a table's triggers still fire, but the server may list none. */
export async function seesTriggers(store: Store, table: string): Promise<boolean> {
  let kept = keptGrants.get(store);
  if (!kept || kept.until < Date.now()) {
    const rows = await store.db.rows<Record<string, unknown>>(sql`SHOW GRANTS`);
    kept = { until: Date.now() + GRANTS_KEPT_MS, lines: rows.flatMap(Object.values).map(String) };
    keptGrants.set(store, kept);
  }
  return kept.lines.some((line) => {
    const [, rights = '', database = '', granted] =
      /^GRANT (.+?) ON [`"]?(.+?)[`"]?\.[`"]?(.+?)[`"]? TO /.exec(line) ?? [];
    return (
      /\b(ALL PRIVILEGES|TRIGGER)\b/.test(rights) &&
      (granted === '*' || granted === table) &&
      matches(database, store.address.database ?? '')
    );
  });
}
