import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Inspection } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { answerQuestion } from '../methods/index.ts';
import { ModuleCall } from '../methods/moduleCall.ts';
import { TimeLimitError } from '../php/pool.ts';
import type { Ending } from '../php/worker/protocol.ts';
import { hideInAnswer } from '../secrets/hideInAnswer.ts';
import { Halt } from '../sql/session.ts';
import type { Admitted } from './admitCall.ts';
import { LaidFiles } from './attachments.ts';
import type { EngineContext } from './context.ts';
import type { Environment, StepResources } from './environment.ts';
import { functionOf, jobFrames, MissingModule, unitsToLoad } from './moduleJob.ts';
import { crash, haltReply, type Reply, replyOf } from './moduleReply.ts';
import { ModuleWeb } from './moduleWeb.ts';
import type { CallLookup } from './signature.ts';
import { filesGone, sentences } from './texts.ts';

/** A large photo takes seconds to scale. */
const SECONDS_PER_ATTACHMENT = 10;

export type ModuleResult = {
  reply: Reply;
  /** It has no answer of its own, so what it wrote must not stay. */
  isBroken: boolean;
  halt: Halt | undefined;
  busyTables: readonly string[];
  time: { module: number; sql: number; sql_ms: number };
  inspection: Inspection;
};

/** One run of a module, with its attachments. */
export class ModuleRun {
  readonly #context: EngineContext;
  readonly #environment: Environment;
  readonly #step: StepResources;
  readonly #admitted: Admitted;
  readonly #userId: number;
  readonly #call: ModuleCall;
  readonly #files: LaidFiles;
  readonly #seconds: number;
  /** The last `MELBIS()` method, which may still be at work when PHP is stopped. */
  #question: Promise<unknown> | undefined;
  #ending: Ending | undefined;

  constructor(context: EngineContext, environment: Environment, lookup: CallLookup, admitted: Admitted) {
    this.#context = context;
    this.#environment = environment;
    this.#admitted = admitted;
    this.#userId = lookup.actor.id;
    this.#step = environment.open(lookup);
    this.#call = new ModuleCall(context.store, this.#step.session, this.#step.locker);
    this.#files = new LaidFiles(this.#step.session, environment.scratch.path, this.#userId);
    this.#seconds = context.store.settings.timeLimitSeconds + SECONDS_PER_ATTACHMENT * admitted.attachments.length;
  }

  async run(request: CallRequest): Promise<ModuleResult> {
    const started = performance.now();
    const { session } = this.#step;
    const { log } = session;
    const web = new ModuleWeb(this.#context, this.#environment, session, addressOf(this.#admitted.unit), request);
    this.#call.askWeb = (asked) => web.answer(asked);
    let halt: Halt | undefined;
    const reply = await this.#execute(request).catch((error: unknown) => {
      halt = error instanceof Halt ? error : undefined;
      return this.#explain(error);
    });
    this.#call.isEnded = true;
    web.end();
    const isBroken = reply.kind === 'crash' || halt !== undefined;
    if (isBroken) await session.end();
    await this.#question;
    const end = this.#ending?.end;
    return {
      reply: await hideInAnswer(reply, session.secrets),
      isBroken,
      halt,
      busyTables: this.#call.busyTables,
      time: { module: Math.round(performance.now() - started), sql: log.count, sql_ms: Math.round(log.ms) },
      inspection: {
        statements: log.statements,
        statementsLeftOut: log.count - log.statements.length,
        printed: this.#ending?.printed ?? '',
        stack: end?.kind === 'failed' ? end.stack : [],
      },
    };
  }

  async #execute(request: CallRequest): Promise<Reply> {
    const { store, php, signal } = this.#context;
    const admitted = this.#admitted;
    const { scratch, mayWriteFiles } = this.#environment;
    const { config } = this.#step.session;
    const units = unitsToLoad(store, admitted.unit, request.unsaved);
    await scratch.putUnits(request.unsaved);
    if (admitted.attachments.length > 0) await this.#files.lay(store, admitted.attachments);
    this.#ending = await php.run(
      {
        frames: jobFrames(this.#context, config, admitted, request, this.#userId, units, this.#files.entries),
        access: {
          scratch: scratch.path,
          hasUnsaved: Object.keys(request.unsaved).length > 0,
          files: mayWriteFiles ? 'scratch' : 'read',
        },
        timeLimitSeconds: this.#seconds,
        answer: (json, sendPart) => {
          const answer = answerQuestion(this.#call, json, sendPart);
          this.#question = answer;
          return answer;
        },
      },
      signal,
    );
    if (this.#step.session.halt) throw this.#step.session.halt;
    const reply = replyOf(functionOf(admitted), this.#ending.end, await this.#call.lastLargeSelect);
    if (reply.kind === 'crash') return reply;
    const remark = reply.files === '[]' ? await this.#sweep() : '';
    await this.#step.finish();
    return remark ? { ...reply, message: sentences([reply.message, remark]) } : reply;
  }

  #explain(error: unknown): Reply {
    const name = functionOf(this.#admitted);
    if (error instanceof Halt) return haltReply(name, error);
    if (error instanceof MissingModule) return crash(error.message);
    if (error instanceof TimeLimitError)
      return crash(`${name} failed: it was stopped at the time limit of ${this.#seconds} s.`, 'timed_out');
    if (this.#context.signal?.aborted || (error instanceof Refusal && error.code === 'cancelled'))
      return crash(`${name} failed: the call was cancelled.`, 'cancelled');
    return crash(`${name} failed: ${messageOf(error)}`);
  }

  /** Attachments that the answer does not name have no owner. Gives what the agent is told of them. */
  async #sweep(): Promise<string> {
    const sent = this.#files.entries.length;
    if (sent === 0) return '';
    // The module's own open transaction or locks would take the sweep with them.
    for (const statement of ['ROLLBACK', 'UNLOCK TABLES']) await this.#step.session.send(statement);
    const swept = await this.#files.sweep();
    await this.#step.session.send('COMMIT');
    // An empty list from a command that removed them itself needs no remark.
    const end = this.#ending?.end;
    return swept === 0 && end?.kind === 'answer' && end.files !== null ? '' : filesGone(sent, this.#admitted.command);
  }
}
