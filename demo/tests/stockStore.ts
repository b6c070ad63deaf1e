import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { startDemoStore } from '../../electron/testing/demoStore.ts';
import type { TestStoreOptions } from '../../electron/testing/testStore.ts';

const add = (type: string, names: string) => names.split(' ').map((name) => `ADD ${name} ${type}`);
const [TEXT, NUMBER, MONEY, LINK] = [
  "CHAR(255) NOT NULL DEFAULT ''",
  'TINYINT UNSIGNED NOT NULL DEFAULT 0',
  'DECIMAL(10,2) NOT NULL DEFAULT 0',
  'INT UNSIGNED',
];

/** What a Melbis store has beyond the demo's columns, as far as the two tools meet it. */
function stockColumns(is402: boolean): Record<string, string[]> {
  const id = is402 ? 'BIGINT UNSIGNED' : 'INT UNSIGNED';
  return {
    store: [
      `MODIFY id ${id} NOT NULL DEFAULT 0`,
      ...['code_shop', 'code_prov', 'code_made'].flatMap((name) => [
        `DROP KEY ${name}, MODIFY ${name} ${TEXT} COLLATE utf8mb4_unicode_ci`,
        `ADD KEY by_${name} (${name}(250))`,
      ]),
      ...add(MONEY, 'rprice price2 price3 relate_proc'),
      ...add(LINK, 'pprice_curr_id rprice_curr_id price2_curr_id price3_curr_id'),
      ...add(NUMBER, 'relate_type'),
    ],
    field: add(NUMBER, is402 ? 'fixed_set read_only' : 'fixed_set read_only order_skip'),
    client_field: add(LINK, 'value_id'),
    orders_client_field: [
      ...add(LINK, 'value_id'),
      ...add(TEXT, 'value_skey value_code value_kind_key field_spec_key'),
    ],
    orders_store: [...add(LINK, 'store_brand_id'), ...add(MONEY, 'store_pprice store_price2'), ...add(TEXT, 'notice')],
    topic_right: is402 ? [] : ['ADD for_browse TINYINT UNSIGNED NOT NULL DEFAULT 1'],
  };
}

/** The demo's sample rows in a store that has neither of the two tools, and libraries of its own that they cannot use. */
export async function startStockStore(options: TestStoreOptions, goods: number) {
  const shop = await startDemoStore(options, goods);
  const is402 = options.version !== '520';
  for (const [table, changes] of Object.entries(stockColumns(is402)))
    if (changes.length > 0) await shop.rows(`ALTER TABLE ms_${table} ${changes.join(', ')}`);
  await shop.addTables({
    field_value: `id INT UNSIGNED PRIMARY KEY, field_id ${LINK}, skey CHAR(32), code ${TEXT}, name ${TEXT}, pos ${NUMBER}`,
    orders_store_option: `id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, version_id ${LINK}, order_store_id ${LINK}, value_name ${TEXT}`,
  });
  for (const table of ['agent_tool_right', 'agent_tool_param', 'agent_tool_command', 'agent_tool'])
    await shop.rows(`DELETE FROM ms_${table}`);

  const { unitsFolder } = shop.store;
  for (const name of await readdir(unitsFolder)) await rm(join(unitsFolder, name));
  for (const library of is402 ? ['file', 'store', 'util'] : ['file', 'store', 'system', 'table', 'query']) {
    const name = `melbis_inc_agent_${library}`;
    await shop.writeUnit(`${name}.php`, `<?php\nnamespace ${name.toUpperCase()};\nfunction Allowed() { return 1; }\n`);
    await shop.writeUnit(`${name}.json`, JSON.stringify({ parameters: library.toUpperCase() }));
  }
  await shop.addTool('melbis_agent_store_price', {
    commands: { CmdOwn: {} },
    includes: ['melbis_inc_agent_store.php'],
    php: "function CmdOwn() { return ['result' => \\MELBIS_INC_AGENT_STORE\\Allowed() === 1]; }",
  });
  return {
    ...shop,
    async unitTexts() {
      const entryOf = async (name: string) => [name, await readFile(join(unitsFolder, name), 'utf8')];
      return Object.fromEntries(await Promise.all((await readdir(unitsFolder)).map(entryOf)));
    },
  };
}
