import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Inspection, Rehearsal } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { answerQuestion } from '../methods/index.ts';
import { ModuleCall } from '../methods/moduleCall.ts';
import { type PhpPool, TimeLimitError } from '../php/pool.ts';
import { Scratch } from '../php/scratch.ts';
import type { Ending } from '../php/worker/protocol.ts';
import { Rehearser } from '../rehearsal/rehearser.ts';
import { Session } from '../sql/session.ts';
import { LockHolder } from '../store/locks.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import type { Admitted } from './admitCall.ts';
import { LaidFiles } from './attachments.ts';
import { functionOf, jobFrames, unitsToLoad } from './moduleJob.ts';
import { crash, type Reply, refusal, replyOf } from './moduleReply.ts';
import { filesGone, sentences } from './texts.ts';

export type ModuleRequest = {
  store: Store;
  php: PhpPool;
  userId: number;
  request: CallRequest;
  /** The caller may see rows that the command's grant does not show. */
  showsRows: boolean;
  signal?: AbortSignal;
};

export type ModuleResult = {
  reply: Reply;
  time: { module: number; sql: number; sql_ms: number };
  changedTables: string[];
  rehearsal?: Rehearsal;
  inspection: Inspection;
};

const WRITES_STAY = 'What it had written stays, so look before you repeat it';
const COUNTERS = new Set(['generator', 'generator_u']);

/** One run of a module, with all that it holds: SQL session, locks, attachments and scratch folder. */
export class ModuleRun {
  readonly #given: ModuleRequest;
  readonly #admitted: Admitted;
  readonly #session: Session;
  readonly #scratch: Scratch;
  readonly #rehearser: Rehearser | undefined;
  readonly #call: ModuleCall;
  readonly #files: LaidFiles;
  /** The last `MELBIS()` method, which may still be at work when PHP is stopped. */
  #question: Promise<unknown> | undefined;
  #ending: Ending | undefined;

  constructor(given: ModuleRequest, admitted: Admitted) {
    const { store, php, request } = given;
    this.#given = given;
    this.#admitted = admitted;
    this.#session = new Session(store, php.connections);
    this.#scratch = new Scratch(store);
    this.#rehearser = request.rehearse ? new Rehearser(store, this.#session) : undefined;
    this.#call = new ModuleCall(store, this.#session, this.#rehearser?.locker ?? new LockHolder(store));
    this.#files = request.rehearse
      ? new LaidFiles(this.#session, this.#scratch.path)
      : new LaidFiles(store.db, store.folder);
  }

  async run(): Promise<ModuleResult> {
    const started = performance.now();
    const session = this.#session;
    try {
      let reply = await this.#execute().catch((error: unknown) => this.#explain(error));
      const time = {
        module: Math.round(performance.now() - started),
        sql: session.count,
        sql_ms: Math.round(session.ms),
      };
      let rehearsal: Rehearsal | undefined;
      if (this.#rehearser) [reply, rehearsal] = await this.#finishRehearsal(this.#rehearser, reply);
      else {
        if (reply.kind === 'answer') this.#call.locker.keepWorkspaces();
        const cutOff = await this.#explainOutage(reply);
        // First, since the module's own open transaction may hold the rows to sweep.
        await this.#stopWork();
        // A sweep that finds the database still away must not hide that the call was half made.
        reply = cutOff ? await this.#sweep(cutOff).catch(() => cutOff) : await this.#sweep(reply);
      }
      const written = [...session.changedTables, ...this.#files.entries.map(({ entity }) => `files_${entity}`)];
      const changedTables = rehearsal ? [] : [...new Set(written)].filter((table) => !COUNTERS.has(table));
      return { reply, time, changedTables, rehearsal, inspection: this.#inspection() };
    } finally {
      await this.#stopWork();
      await this.#scratch.remove();
    }
  }

  async #execute(): Promise<Reply> {
    const { store, php, request, userId, signal } = this.#given;
    const admitted = this.#admitted;
    const units = unitsToLoad(store, admitted.unit, request.unsaved);
    await this.#scratch.putUnits(request.unsaved);
    if (admitted.attachments.length > 0) await this.#files.lay(store, admitted.attachments, userId);
    const files = request.rehearse ? 'scratch' : isLiveFolder(store) ? 'write' : 'read';
    this.#ending = await php.run(
      {
        frames: jobFrames(admitted, request, userId, units, this.#files.entries),
        access: { scratch: this.#scratch.path, hasUnsaved: Object.keys(request.unsaved).length > 0, files },
        answer: (json) => {
          const answer = answerQuestion(this.#call, json);
          this.#question = answer;
          return answer;
        },
      },
      signal,
    );
    return replyOf(functionOf(admitted), this.#ending.end);
  }

  #explain(error: unknown): Reply {
    const failed = `${functionOf(this.#admitted)} failed:`;
    const kept = this.#rehearser ? '' : ` ${WRITES_STAY}`;
    if (error instanceof TimeLimitError) {
      return crash(
        `${failed} it was stopped at the time limit of ${this.#given.store.settings.timeLimitSeconds} s.${kept}`,
        'timed_out',
      );
    }
    if (this.#given.signal?.aborted || (error instanceof Refusal && error.code === 'cancelled'))
      return crash(`${failed} the call was cancelled.${kept}`, 'cancelled');
    return crash(
      error instanceof Refusal && error.message.startsWith('Module not found!')
        ? error.message
        : `${failed} ${messageOf(error)}`,
    );
  }

  async #explainOutage(reply: Reply): Promise<Reply | undefined> {
    if (reply.kind !== 'crash' || reply.verdict !== 'crashed' || this.#session.count === 0) return undefined;
    if ((await this.#session.connect()).isAlive) return undefined;
    return crash(sentences([reply.text, 'Its connection to the database is gone', WRITES_STAY]));
  }

  async #stopWork(): Promise<void> {
    this.#call.isEnded = true;
    await this.#session.end();
    await this.#question;
    await this.#call.locker.close();
  }

  /** Attachments that the answer does not name have no owner. */
  async #sweep(reply: Reply): Promise<Reply> {
    const sent = this.#files.entries.length;
    if (sent === 0 || (reply.kind === 'answer' && reply.files !== '[]')) return reply;
    const swept = await this.#files.sweep();
    // An empty list from a command that removed them itself needs no remark.
    const end = this.#ending?.end;
    if (reply.kind === 'crash' || (swept === 0 && end?.kind === 'answer' && end.files !== null)) return reply;
    return { ...reply, message: sentences([reply.message, filesGone(sent, this.#admitted.command)]) };
  }

  async #finishRehearsal(rehearser: Rehearser, reply: Reply): Promise<[Reply, Rehearsal]> {
    const nothing: Rehearsal = { tables: [], files: { written: 0, removed: 0 } };
    if (rehearser.obstacle) {
      return [
        refusal(
          'not_rehearsable',
          `This call cannot be rehearsed: ${rehearser.obstacle}. Nothing was written; only a real run can do it`,
        ),
        nothing,
      ];
    }
    if (!this.#ending || !(await rehearser.endModule())) return [reply, nothing];
    const sent = this.#files.entries.length;
    const swept = await this.#sweep(reply);
    const { written, removed } = this.#ending.files;
    const files = { written: Math.max(0, written - sent + this.#files.entries.length), removed };
    return [swept, { tables: await rehearser.differences(COUNTERS, this.#given.showsRows), files }];
  }

  #inspection(): Inspection {
    const { statements, count } = this.#session;
    const end = this.#ending?.end;
    return {
      statements,
      statementsLeftOut: count - statements.length,
      printed: this.#ending?.printed ?? '',
      stack: end?.kind === 'failed' ? end.stack : [],
    };
  }
}
