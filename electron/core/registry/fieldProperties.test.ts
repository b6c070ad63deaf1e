import { mapValues, zipObject } from 'es-toolkit';
import { expect, test } from 'vitest';
import { TABLES } from '../../../shared/registry/tables.ts';
import { addSampleRows, saveEdit } from '../../testing/sampleRegistry.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { readArchive } from '../archive/readArchive.ts';

test('every declared property of a field is saved, listed to agents and exported', async () => {
  await using shop = await startTestStore();
  const values = { ...mapValues(TABLES.fields.values, ({ kind }, key) => kind === 'flag' || key), type: 'str/json' };
  await saveEdit(shop, (registry) => {
    addSampleRows(registry);
    Object.assign(registry.fields[0], values);
  });

  expect((await shop.owner.call('registry.get', {})).fields[0]).toMatchObject(values);
  const { params } = JSON.parse(await shop.owner.call('tools.list', { unit: 'SHOP_AGENT_BINS' })).commands[1];
  expect(zipObject(params.columns, params.rows[0])).toEqual(values);
  const { content } = await shop.owner.call('archive.export', {});
  expect((await readArchive(content)).registry.fields[0]).toMatchObject(values);
});
