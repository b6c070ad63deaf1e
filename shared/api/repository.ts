import { z } from 'zod';
import type { Effects } from '../call/outcome.ts';
import { find, type Listed, numberOf, offset, textOf } from '../registry/agentInput.ts';
import { MAX_TEXT } from '../registry/tables.ts';
import { type MethodTable, returns } from './method.ts';

/** In characters, for a record's body and for its appendix. */
const MAX_RECORD = 1_000_000;

/** The `last_*` are empty for a topic without records. */
export type Topic = {
  id: number;
  name: string;
  descr: string;
  params: string;
  records: number;
  last_time: string;
  last_author: string;
  last_user: string;
};

/** `author` is how the agent named itself, and `user` its employee. Sizes are bytes. */
export type RecordHead = { id: number; author: string; user: string; date_time: string; comment: string; size: number };

export type WholeRecord = RecordHead & {
  topic: number;
  name: string;
  appendix_size: number;
  body: string;
  appendix?: string;
};

export type Page<Row> = { rows: Row[]; total: number };

const repo = numberOf('repo is the number of a section, as repo_list shows it.').optional();
const topic = numberOf('topic is the number of a topic, as topic_list shows it.').optional();

function actionOf<const Action extends string>(...actions: [Action, ...Action[]]) {
  return z.enum(actions, { error: `action is one of ${actions.join(', ')}.` });
}

const id = z.int().nonnegative();

export const repositoryApi = {
  'repo.list': {
    right: 'listSections',
    forAgents: true,
    input: z.strictObject({}),
    output: returns<{ repos: Listed }>(),
  },
  'repo.read': {
    right: 'readSections',
    forAgents: true,
    input: z.strictObject({
      action: actionOf('topic_list', 'store_list', 'store_read'),
      repo,
      find,
      topic,
      topics: z.array(numberOf('topics are the numbers of topics.')).max(100, 'topics takes 100 at most.').optional(),
      record: numberOf('record is the number of a record, as store_list shows it.').optional(),
      appendix: z.boolean().optional(),
      offset,
    }),
    output: returns<
      | { repo: number; path: string; topics: Listed; total: number; offset: number }
      | { topic: number; name: string; records: Listed; total: number; offset: number }
      | { records: WholeRecord[]; empty: number[]; missed: number[] }
    >(),
  },
  'repo.write': {
    right: 'writeSections',
    forAgents: true,
    writes: true,
    input: z.strictObject({
      action: actionOf('topic_create', 'topic_update', 'topic_remove', 'store_write'),
      repo,
      topic,
      name: textOf('name', 255).optional(),
      descr: textOf('descr', MAX_TEXT).optional(),
      params: textOf('params', 255).optional(),
      author: textOf('author', 100).optional(),
      comment: textOf('comment', 255).optional(),
      body: textOf('body', MAX_RECORD).optional(),
      appendix: textOf('appendix', MAX_RECORD).optional(),
    }),
    output: returns<Effects & { value: object }>(),
  },
  /** How many topics each section has. Those of deleted sections count under 0. */
  'repository.counts': { right: 'viewRegistry', input: z.strictObject({}), output: returns<Record<number, number>>() },
  /** Section 0 gives the topics of deleted sections. */
  'repository.topics': {
    right: 'viewTopics',
    input: z.strictObject({ sectionId: id, find, offset }),
    output: returns<Page<Topic>>(),
  },
  'repository.records': {
    right: 'viewRecords',
    input: z.strictObject({ topicId: id, offset }),
    output: returns<Page<RecordHead>>(),
  },
  'repository.record': { right: 'viewRecords', input: z.strictObject({ id }), output: returns<WholeRecord>() },
} satisfies MethodTable;
