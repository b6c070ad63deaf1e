import type { repositoryApi } from '../../../shared/api/repository.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { EngineParts } from '../engine/context.ts';
import type { Handlers } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { listSections, readRepository } from './agentReads.ts';
import { writeRepository } from './agentWrites.ts';
import { countTopics, listRecords, listTopics, readRecordHeads, withTexts } from './rows.ts';
import { requireRepository } from './sections.ts';

const RECORD_GONE = {
  en: 'This record has been removed. Choose another.',
  ru: 'Эта запись удалена. Выберите другую.',
  uk: 'Цей запис видалено. Виберіть інший.',
};

function withRepository(store: Store): Store {
  requireRepository(store);
  return store;
}

export const repositoryHandlers: Handlers<typeof repositoryApi, EngineParts> = {
  'repo.list': (_input, context) => listSections(context),
  'repo.read': (request, context) => readRepository(context, request),
  'repo.write': (request, context) => writeRepository(context, request),
  'repository.counts': async (_input, { store }) => countTopics(withRepository(store)),
  'repository.topics': async ({ sectionId, find, offset }, { store }) =>
    listTopics(withRepository(store), sectionId, find, offset),
  'repository.records': async ({ topicId, offset }, { store }) => listRecords(withRepository(store), topicId, offset),
  async 'repository.record'({ id }, { store }) {
    const [record] = await withTexts(store, await readRecordHeads(withRepository(store), [id]), true);
    if (!record) throw new Refusal('not_found', RECORD_GONE);
    return record;
  },
};
