import { fillDemo } from '../../demo/fillDemo.ts';
import type { Login } from '../../demo/samples/people.ts';
import type { Input } from '../../shared/api/index.ts';
import type { Outcome } from '../../shared/call/outcome.ts';
import { startTestStore, type TestStoreOptions } from './testStore.ts';

/** Between them, both engines and both versions of the tables. */
export const STORE_KINDS = [
  { engine: 'MyISAM', version: '402' },
  { engine: 'InnoDB', version: '520' },
] as const;

const DEMO_TO_520 = [
  "ALTER TABLE {DBNICK}_key_value ADD format_xml MEDIUMTEXT NOT NULL DEFAULT ('')",
  `ALTER TABLE {DBNICK}_user_task DROP date_time, ADD begin_time DATETIME NOT NULL DEFAULT '2000-01-01 00:00:00',
    ADD end_time DATETIME NOT NULL DEFAULT '2000-01-01 00:00:00'`,
];

/** The address of a reference tool, such as `CURRENCY`. */
export function demoUnit(name: string): string {
  return `${name === 'ORDER' || name === 'PRODUCT' ? 'TOOLROOM' : 'MELBIS'}_AGENT_${name}`;
}

const ONE_PIXEL_GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');

export function photoOf(productId: number, content: Uint8Array = ONE_PIXEL_GIF) {
  return { content: new Uint8Array(content), entry: { entity: 'store', elem_id: productId, real_name: 'photo.gif' } };
}

/** An answer with its JSON parsed. A crash is thrown, so that none can pass for a refusal. */
export function answerOf(outcome: Outcome) {
  if (outcome.kind === 'crash') throw new Error(outcome.text);
  const rowsOf = (jsonl: Uint8Array): Record<string, string | null>[] =>
    JSON.parse(`[${Buffer.from(jsonl).toString().trimEnd().replaceAll('\n', ',')}]`);
  return {
    result: outcome.result,
    message: outcome.message,
    detail: JSON.parse(outcome.detail),
    files: JSON.parse(outcome.files),
    tables: Object.fromEntries(outcome.tables.map(({ name, jsonl }) => [name, rowsOf(jsonl)])),
  };
}

/** A test store with the demo's tools and rows. */
export async function startDemoStore(options: TestStoreOptions = {}, goods = 120) {
  const shop = await startTestStore(options);
  const { users, groups } = await fillDemo(shop.store, { goods });
  if (options.version === '520') for (const statement of DEMO_TO_520) await shop.rows(statement);
  return {
    ...shop,
    users,
    groups,
    /** Calls a reference tool, such as `CURRENCY`, as one of the sample people. */
    tool(name: string, login: Login = 'admin') {
      return async (command: string, params: object = {}, rest: Partial<Input<'tools.run'>> = {}) =>
        answerOf(await shop.run(demoUnit(name), command, params, { ...rest, userId: users[login] }));
    },
    /** The first column of every row, as text. */
    async column(statement: string) {
      return (await shop.rows(statement)).map((row) => String(Object.values(row)[0]));
    },
  };
}

export type DemoStore = Awaited<ReturnType<typeof startDemoStore>>;
