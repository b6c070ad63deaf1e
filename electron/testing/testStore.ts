import { randomBytes } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Input } from '../../shared/api/index.ts';
import { clientOf } from '../client/direct.ts';
import { openApp } from '../core/api/app.ts';
import { Database, type DatabaseAddress } from '../core/database/database.ts';
import { identifier, list, raw, type SqlValue, sql, table } from '../core/database/sql.ts';
import { coreTables } from '../core/schema/coreTables.ts';
import { takeIds } from '../core/schema/ids.ts';
import { addTables, configFor, initStore, writeConfig } from '../core/store/init.ts';

export type TestStoreOptions = {
  engine?: 'InnoDB' | 'MyISAM';
  version?: '402' | '520';
  config?: Record<string, unknown>;
};

/** `name: 'int!'` is required; `name: 'int=50'` has a default. */
export type TestTool = {
  name?: string;
  commands: Record<string, Record<string, string>>;
  php?: string;
  includes?: string[];
};

export function scratchFolder(prefix = 'folder') {
  return mkdtemp(join(process.env.TOOLROOM_TEST_FOLDER as string, `${prefix}-`));
}

/** The address of a database that does not exist yet on the run's server. */
export function newDatabaseAddress(): DatabaseAddress {
  return {
    ...JSON.parse(process.env.TOOLROOM_TEST_DATABASE as string),
    database: `shop_${randomBytes(5).toString('hex')}`,
  };
}

const TO_520 = [
  "ALTER TABLE {DBNICK}_agent_tool ADD kind_key CHAR(100) NOT NULL DEFAULT 'kDefault' AFTER folder",
  "ALTER TABLE {DBNICK}_agent_tool_command ADD kind_key CHAR(100) NOT NULL DEFAULT 'kDefault' AFTER descr",
  "ALTER TABLE {DBNICK}_user DROP pass_code, DROP phone, DROP email, DROP add_group_id, ADD pass_key CHAR(44) NOT NULL DEFAULT ''",
  'ALTER TABLE {DBNICK}_user_group DROP phone, DROP email',
];

async function applyEngine(db: Database, engine: string, names: string[]) {
  if (engine === 'MyISAM') for (const name of names) await db.run(sql`ALTER TABLE ${table(name)} ENGINE = MyISAM`);
}

/** A real store as `toolroom init` makes it, in a throwaway database and folder, and open in this process. */
export async function startTestStore({ engine = 'InnoDB', version = '402', config }: TestStoreOptions = {}) {
  const folder = await scratchFolder('store');
  const address = newDatabaseAddress();
  await initStore(folder, address, 'ms');
  await writeConfig(folder, { ...configFor(address, 'ms'), ...config });
  const setup = new Database(address, 'ms');
  await applyEngine(setup, engine, Object.keys(coreTables));
  if (version === '520') for (const statement of TO_520) await setup.run(raw(statement));
  await setup.close();
  return openTestStore(folder, address, engine);
}

export async function openTestStore(folder: string, address: DatabaseAddress, engine = 'InnoDB') {
  const app = await openApp(folder, {});
  const { db } = app.store;
  const as = (userId: number) => clientOf(app, { userId, door: 'cli', client: 'test', isDirect: true });
  const insert = async (name: string, values: Record<string, SqlValue>) => {
    const row = { id: await takeIds(db, name), ...values };
    await db.run(
      sql`INSERT INTO ${table(name)} (${list(Object.keys(row).map(identifier))}) VALUES (${list(Object.values(row))})`,
    );
    return row.id;
  };
  const writeUnit = (name: string, text: string) => writeFile(join(folder, 'units', name), text);

  return {
    app,
    store: app.store,
    db,
    folder,
    address,
    as,
    owner: as(1),
    /** Inserts a row under the next id of its counter, and returns that id. */
    insert,
    writeUnit,
    rows: (text: string) => db.rows<Record<string, unknown>>(raw(text)),
    async addTables(tables: Record<string, string>) {
      await applyEngine(db, engine, await addTables(db, tables));
    },
    /** Adds an employee who holds these operations; by default, those that an agent needs. */
    async addUser(
      login: string,
      operations = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN'],
      values: Record<string, SqlValue> = {},
    ) {
      const userId = await insert('user', { login, name: `Sample ${login}`, ...values });
      for (const command of operations) {
        const known = await db.first<{ id: number }>(sql`SELECT id FROM {DBNICK}_oper WHERE command = ${command}`);
        await insert('oper_right', { oper_id: known?.id ?? (await insert('oper', { command })), user_id: userId });
      }
      return userId;
    },
    /** Registers a top-level tool such as `acme_agent_bin`; `php` follows the namespace line. Returns its commands' ids. */
    async addTool(stem: string, tool: TestTool) {
      const absindex = Number((await db.first<{ n: string }>(sql`SELECT COUNT(*) AS n FROM {DBNICK}_agent_tool`))?.n);
      const toolId = await insert('agent_tool', {
        name: tool.name ?? stem,
        descr: `About ${stem}.`,
        absindex,
        unit: `${stem}.php`,
      });
      const commandIds: Record<string, number> = {};
      for (const [pos, [name, fields]] of Object.entries(tool.commands).entries()) {
        const commandId = await insert('agent_tool_command', { tool_id: toolId, name, descr: `About ${name}.`, pos });
        commandIds[name] = commandId;
        for (const [place, [field, spec]] of Object.entries(fields).entries()) {
          const [, type = '', required, fallback = ''] = /^([\w/]+)(!)?(?:=(.*))?$/.exec(spec) ?? [];
          const values = {
            name: field,
            descr: `the ${field}`,
            value_type: type,
            value_req: Boolean(required),
            value_def: fallback,
          };
          await insert('agent_tool_param', { command_id: commandId, pos: place, ...values });
        }
      }
      if (tool.php !== undefined) {
        await writeUnit(`${stem}.php`, `<?php\nnamespace ${stem.toUpperCase()};\n${tool.php}\n`);
        await writeUnit(`${stem}.json`, JSON.stringify({ includes: (tool.includes ?? []).map((name) => `${name}=1`) }));
      }
      return commandIds;
    },
    run(
      unit: string,
      command: string,
      params: object = {},
      { userId = 1, ...rest }: Partial<Input<'tools.run'>> & { userId?: number } = {},
    ) {
      return as(userId).call('tools.run', { unit, command, params: JSON.stringify(params), ...rest });
    },
    [Symbol.asyncDispose]: () => app.close(),
  };
}

export type TestStore = Awaited<ReturnType<typeof startTestStore>>;
