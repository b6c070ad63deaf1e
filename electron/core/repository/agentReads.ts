import type { z } from 'zod';
import type { Output } from '../../../shared/api/index.ts';
import type { repositoryApi } from '../../../shared/api/repository.ts';
import { listed } from '../../../shared/registry/agentInput.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Context } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { countTopics, listRecords, listTopics, readRecordHeads, recordIds, withTexts } from './rows.ts';
import { OpenSections } from './sections.ts';

type Request = z.output<(typeof repositoryApi)['repo.read']['input']>;

export async function listSections({ store, actor }: Context): Promise<Output<'repo.list'>> {
  const { all } = await OpenSections.of(store, actor);
  const counts = await countTopics(store);
  const rows = [...all.values()].map((one) => ({
    ...one,
    skey: one.key,
    kind_key: one.kind,
    topics: counts[one.id] ?? 0,
  }));
  return { repos: listed(rows, ['id', 'skey', 'path', 'descr', 'kind_key', 'topics', 'may']) };
}

async function readRecords(store: Store, open: OpenSections, request: Request): Promise<Output<'repo.read'>> {
  const { record, topic, topics = [], appendix = false } = request;
  const ids = [...new Set(topics.concat(topic ?? []))];
  if (record !== undefined) {
    if (ids.length > 0) throw new Refusal('invalid', 'record or topics, not both - leave one out.');
    const heads = await readRecordHeads(store, [record]);
    const ofRecord = heads.map((head) => head.topic);
    if ((await open.topics(ofRecord, 'store_read')).length === 0)
      throw new Refusal('not_found', `No record ${record} - store_list shows the history of a topic.`);
    return { records: await withTexts(store, heads, appendix), empty: [], missed: [] };
  }
  if (ids.length === 0)
    throw new Refusal('invalid', 'topics is required - the numbers of topics, or record for one record.');
  const found = new Set((await open.topics(ids, 'store_read')).map(({ id }) => id));
  const latest = await Promise.all([...found].map((id) => recordIds(store, id, sql`LIMIT 1`)));
  const records = await withTexts(store, await readRecordHeads(store, latest.flat()), appendix);
  return {
    records: records.sort((a, b) => ids.indexOf(a.topic) - ids.indexOf(b.topic)),
    empty: ids.filter((id) => found.has(id) && !records.some((one) => one.topic === id)),
    missed: ids.filter((id) => !found.has(id)),
  };
}

export async function readRepository({ store, actor }: Context, request: Request): Promise<Output<'repo.read'>> {
  const open = await OpenSections.of(store, actor);
  const { offset = 0 } = request;
  switch (request.action) {
    case 'topic_list': {
      const { id, path } = open.section(request.repo, 'topic_list');
      const { rows, total } = await listTopics(store, id, request.find, offset);
      const columns = ['id', 'name', 'descr', 'params', 'records', 'last_time', 'last_author', 'last_user'] as const;
      return { repo: id, path, topics: listed(rows, [...columns]), total, offset };
    }
    case 'store_list': {
      const { id, name } = await open.topic(request.topic, 'store_read');
      const { rows, total } = await listRecords(store, id, offset);
      const records = listed(rows, ['id', 'author', 'user', 'date_time', 'comment', 'size']);
      return { topic: id, name, records, total, offset };
    }
    case 'store_read':
      return readRecords(store, open, request);
  }
}
