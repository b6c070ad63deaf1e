import { setTimeout as sleep } from 'node:timers/promises';
import { holds } from '../../../shared/access/rights.ts';
import type { approvalsApi } from '../../../shared/api/approvals.ts';
import type { UndoResult } from '../../../shared/api/undo.ts';
import type { Effects } from '../../../shared/call/outcome.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { withHostsOnly } from '../../../shared/web/requests.ts';
import { countsOf } from '../../../shared/writes/changes.ts';
import { sql } from '../database/sql.ts';
import type { EngineParts } from '../engine/context.ts';
import { conclude, listRequests, readKept, readRequest, whileDeciding } from '../guards/requests.ts';
import { requirePerson } from '../guards/setGuards.ts';
import { withHosts } from '../proposals/hosts.ts';
import type { Handlers } from '../store/context.ts';
import type { UndoParts } from '../undo/undo.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import { approve, statusOf } from './approve.ts';
import { takeAnswer } from './newSecrets.ts';
import { say } from './wordings.ts';

const POLL_MS = 400;

export const approvalsHandlers: Handlers<typeof approvalsApi, UndoParts & EngineParts> = {
  async 'approvals.list'(_input, { store, actor, journal }) {
    await journal.flush();
    const [listed, allowed] = await Promise.all([listRequests(store), readAllowedHosts(store.own)]);
    const requests = listed.map((one) => (one.proposal ? { ...one, proposal: withHosts(one.proposal, allowed) } : one));
    return holds(actor, 'saveModules')
      ? requests
      : requests.map((request) => ({
          ...request,
          web: request.web && withHostsOnly(request.web),
          changes: request.changes && countsOf(request.changes),
          proposal: request.proposal && {
            ...request.proposal,
            tries: request.proposal.tries.map((tried) => ({ ...tried, changes: countsOf(tried.changes) })),
          },
        }));
  },
  async 'approvals.attachment'({ id, index }, { store }) {
    const { work } = (await readKept(store.own, id, 'work')) ?? {};
    const attachment = work && 'call' in work ? work.call.files[index] : undefined;
    if (!attachment) throw new Refusal('not_found', say.attachmentGone);
    return attachment.content;
  },
  async 'approvals.approve'({ id, revision, grants }, context) {
    requirePerson(context);
    await context.php.admit(() => approve(context, id, revision, grants), context.signal);
    const status = await statusOf(context, await readRequest(context.store, id));
    if (holds(context.actor, 'saveModules')) return status;
    // The approver holds every command, and so may see its answer, but not the values of the record.
    const counted = <T extends Effects>(effects: T | undefined): T | undefined =>
      effects && {
        ...effects,
        web: effects.web && withHostsOnly(effects.web),
        written: effects.written && countsOf(effects.written),
      };
    return {
      ...status,
      outcome: counted(status.outcome),
      pool: counted(status.pool),
      undo:
        status.undo &&
        ({ ...counted(status.undo), changes: countsOf(status.undo.changes), conflicts: [] } as UndoResult),
    };
  },
  async 'approvals.decline'({ id, reason }, context) {
    const { store, actor } = context;
    requirePerson(context);
    await whileDeciding(store, id, (request) =>
      store.db.transaction((db) => conclude(db, request, { state: 'declined', login: actor.login, reason })),
    );
    return statusOf(context, await readRequest(store, id));
  },
  async 'approvals.status'({ id, waitSeconds }, context) {
    const { store, actor, signal } = context;
    const deadline = performance.now() + waitSeconds * 1000;
    for (;;) {
      const request = await readRequest(store, id, sql`user_id = ${actor.id}`);
      if (request.state !== 'waiting' || performance.now() >= deadline) return statusOf(context, request, takeAnswer);
      await sleep(POLL_MS, undefined, { signal });
    }
  },
};
