import type { z } from 'zod';
import type { Output } from '../../../shared/api/index.ts';
import type { repositoryApi } from '../../../shared/api/repository.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, sql } from '../database/sql.ts';
import type { EngineContext } from '../engine/context.ts';
import { writeRecorded } from '../engine/ownWrite.ts';
import { insertion, update } from '../registry/agentRows.ts';
import type { Store } from '../store/store.ts';
import { countRecords } from './rows.ts';
import { OpenSections, required } from './sections.ts';

const TOPICS = 'agent_repo_topic';
const NAME_REQUIRED = 'name is required - the name of the topic.';

type Request = z.output<(typeof repositoryApi)['repo.write']['input']>;

async function requireFreeName({ db }: Store, sectionId: number, name: string, ownId?: number): Promise<void> {
  const alike = await db.rows<{ id: number; name: string }>(
    sql`SELECT id, name FROM {DBNICK}_agent_repo_topic WHERE repo_id = ${sectionId} AND LOWER(name) = LOWER(${name})`,
  );
  // The collation may also take й for и.
  const other = alike.find((topic) => topic.id !== ownId && topic.name.toLowerCase() === name.toLowerCase());
  const advice = ownId ? 'give this one another name' : 'write into it';
  if (other)
    throw new Refusal('conflict', `The section has topic [${other.name}] already, id ${other.id} - ${advice}.`);
}

async function perform(context: EngineContext, open: OpenSections, request: Request, db: Queryable): Promise<object> {
  const { store, actor } = context;
  const { descr, params, comment, appendix = '' } = request;
  const name = request.name?.trim();
  if (request.action === 'topic_create') {
    const { id } = open.section(request.repo, request.action);
    await requireFreeName(store, id, required(name, NAME_REQUIRED));
    const { insertId } = await db.run(insertion(store, TOPICS, { repo_id: id, name, descr: descr ?? '', params }));
    return { topic: Number(insertId), name, saved: 'created' };
  }
  const topic = await open.topic(request.topic, request.action);
  switch (request.action) {
    case 'topic_update':
      if ((name ?? descr ?? params) === undefined)
        throw new Refusal('invalid', 'Nothing to change - topic_update takes name, descr or params.');
      if (name !== undefined) await requireFreeName(store, topic.sectionId, required(name, NAME_REQUIRED), topic.id);
      await db.run(update(store, TOPICS, topic.id, { name, descr, params }));
      return { topic: topic.id, name: name ?? topic.name, saved: 'updated' };
    case 'topic_remove': {
      const records = await countRecords(store, topic.id);
      await db.run(sql`DELETE FROM {DBNICK}_agent_repo_store WHERE topic_id = ${topic.id}`);
      await db.run(sql`DELETE FROM {DBNICK}_agent_repo_topic WHERE id = ${topic.id}`);
      return { topic: topic.id, name: topic.name, records };
    }
    case 'store_write': {
      const author = required(request.author?.trim(), 'author is required - the name of your model.');
      const body = required(request.body, 'body is required - the text of the record.');
      const values = { topic_id: topic.id, user_id: actor.id, author, comment, body, appendix, date_time: store.now() };
      const { insertId } = await db.run(insertion(store, 'agent_repo_store', values));
      return { record: Number(insertId), topic: topic.id, name: topic.name, size: Buffer.byteLength(body) };
    }
  }
}

export async function writeRepository(context: EngineContext, request: Request): Promise<Output<'repo.write'>> {
  const open = await OpenSections.of(context.store, context.actor);
  // Appending needs no lock, while a name must still be free when it is written.
  const locks = request.action === 'store_write' ? [] : [TOPICS];
  const { action, topic, name } = request;
  const repo = action === 'topic_create' ? request.repo : (await open.topic(topic, action)).sectionId;
  // No texts: the journal's readers may lack the right to them.
  const write = { command: 'repo_write', params: JSON.stringify({ action, repo, topic, name }), locks };
  return writeRecorded(context, write, (session) => perform(context, open, request, session));
}
