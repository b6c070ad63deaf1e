import { afterAll, beforeAll, expect, test } from 'vitest';
import { SECTION_FLAGS, type SectionFlag } from '../../../shared/repository/flags.ts';
import { saveEdit } from '../../testing/sampleRegistry.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let dana: number;
beforeAll(async () => {
  shop = await startTestStore();
  for (const name of ['', '_topic', '_store']) await shop.rows(`ALTER TABLE ms_agent_repo${name} ENGINE = MyISAM`);
  const groupId = await shop.insert('user_group', { skey: 'sales' });
  dana = await shop.addUser('dana', ['AGENT_REPO_LIST', 'AGENT_REPO_READ', 'AGENT_REPO_WRITE'], { group_id: groupId });
});
afterAll(() => shop.app.close());

const write = async (input: object, client = shop.owner) => {
  const { value, written } = await client.call('repo.write', input as never);
  return { ...(value as { topic: number; record: number }), call: Number(written?.call) };
};
const addRecord = (topic: number, body = 'Text') => write({ action: 'store_write', topic, author: 'Sample', body });

test.each([undefined, ...SECTION_FLAGS].map((flag, at) => ({ flag, holder: at % 2 ? 'user' : 'group' })))(
  "with a $holder's flag $flag, an agent does that and nothing else",
  async ({ flag, holder }) => {
    const repo = await shop.insert('agent_repo', { name: `Secret ${flag}` });
    const { topic } = await write({ action: 'topic_create', repo, name: 'Secret' });
    const { record } = await addRecord(topic);
    const all = Object.fromEntries(SECTION_FLAGS.map((one) => [one, 1]));
    await shop.insert('agent_repo_right', { repo_id: repo, group_id: 1, ...all });
    await shop.insert('agent_repo_right', {
      repo_id: repo,
      [`${holder}_id`]: holder === 'user' ? dana : 2,
      ...(flag && { [flag]: 1 }),
    });
    const agent = shop.as(dana);
    const read = (input: object) => agent.call('repo.read', input as never);
    const attempts: [SectionFlag, () => Promise<unknown>][] = [
      ['topic_list', () => read({ action: 'topic_list', repo, find: 'secret' })],
      ['store_read', () => read({ action: 'store_list', topic })],
      ['store_read', () => read({ action: 'store_read', record })],
      ['topic_create', () => write({ action: 'topic_create', repo, name: 'Other' }, agent)],
      ['topic_update', () => write({ action: 'topic_update', topic, descr: 'New' }, agent)],
      ['store_write', () => write({ action: 'store_write', topic, author: 'A', body: 'B' }, agent)],
      ['topic_remove', () => write({ action: 'topic_remove', topic }, agent)],
    ];

    const listed = (await agent.call('repo.list', {})).repos.rows.find(([id]) => id === repo);
    expect(listed?.at(-1)).toEqual(flag && [flag]);
    const latest = await read({ action: 'store_read', topics: [topic] }).catch(({ code }) => code);
    if (flag === 'store_read') expect(latest).toMatchObject({ records: [{ id: record, body: 'Text' }] });
    else expect(latest).toEqual(flag ? 'denied' : { records: [], empty: [], missed: [topic] });
    for (const [needed, attempt] of attempts) {
      const outcome = await attempt().then(
        () => 'done',
        ({ code }) => code,
      );
      expect(outcome, needed).toBe(needed === flag ? 'done' : flag ? 'denied' : 'not_found');
    }
  },
);

test('topics stay in the order of their last record through writes, removals and undos, and outlive their section', async () => {
  const repo = await shop.insert('agent_repo', { name: 'Doomed' });
  const order = async (sectionId = repo) =>
    (await shop.owner.call('repository.topics', { sectionId })).rows.map(({ name, records }) => `${name} ${records}`);
  const topics = [];
  for (const name of ['Мой', 'Мои', 'Empty']) topics.push((await write({ action: 'topic_create', repo, name })).topic);
  await expect(write({ action: 'topic_create', repo, name: 'МОЙ ' })).rejects.toThrow('write into it');
  await addRecord(topics[0]);
  await addRecord(topics[1]);
  expect(await order()).toEqual(['Мои 1', 'Мой 1', 'Empty 0']);
  const last = await addRecord(topics[0]);
  expect(await order()).toEqual(['Мой 2', 'Мои 1', 'Empty 0']);
  await shop.owner.call('undo.run', { of: [last.call] });
  const removal = await write({ action: 'topic_remove', topic: topics[1] });
  expect(await order()).toEqual(['Мой 1', 'Empty 0']);
  await shop.owner.call('undo.run', { of: [removal.call] });
  const whole = ['Мои 1', 'Мой 1', 'Empty 0'];
  expect(await order()).toEqual(whole);

  const { id } = await saveEdit(shop, ({ sections = [] }) =>
    sections.splice(
      sections.findIndex((one) => one.id === repo),
      1,
    ),
  );
  expect(await order(0)).toEqual(whole);
  await expect(addRecord(topics[0])).rejects.toThrow('No topic');
  await shop.owner.call('history.revert', { id: Number(id), summary: '' });
  expect([await order(), await order(0)]).toEqual([whole, []]);
});

test('an agent cannot undo its write in a section that it has lost', async () => {
  const repo = await shop.insert('agent_repo', { name: 'Lost' });
  await shop.insert('agent_repo_right', { repo_id: repo, user_id: dana, topic_create: 1 });
  const { call } = await write({ action: 'topic_create', repo, name: 'Mine' }, shop.as(dana));
  await shop.rows(`DELETE FROM ms_agent_repo_right WHERE repo_id = ${repo}`);

  await expect(shop.as(dana).call('undo.run', { of: [call] })).rejects.toThrow('No section');
});
