import { z } from 'zod';
import type { CallRequest } from '../../../shared/api/tools.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { maskSecrets } from '../../../shared/util/secrets.ts';
import { hostOf, linesFor } from '../../../shared/web/hosts.ts';
import { sendNote, type WebRequest } from '../../../shared/web/requests.ts';
import { headOf } from '../activity/callRows.ts';
import { Halt, type Session } from '../sql/session.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import type { Exchanged, Hop, Transfer } from '../web/exchange.ts';
import { maskAddress, maskBody } from '../web/mask.ts';
import { reach, requireListed, type ToolHosts } from '../web/reach.ts';
import { follow } from '../web/redirects.ts';
import { sumOf, type Visit } from '../web/visit.ts';
import type { EngineContext } from './context.ts';
import type { Environment } from './environment.ts';

const milliseconds = z
  .number()
  .min(0)
  .transform((ms) => Math.min(ms, 2 ** 31 - 1))
  .optional();

/** What the shim asks, for curl and for streams alike. Bodies are in base64. */
const question = z.object({
  method: z
    .string()
    .toUpperCase()
    .regex(/^(?!CONNECT$)[A-Z_-]{1,30}$/, 'its method is not one of HTTP'),
  url: z.string().max(100_000, 'its address is too long'),
  headers: z.array(
    z.tuple([
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "a header's name is not valid"),
      z.string().regex(/^[\t -~\x80-\xff]*$/, "a header's value holds a line break or a control character"),
    ]),
  ),
  body: z.string().nullable(),
  timeoutMs: milliseconds,
  connectMs: milliseconds,
  idleMs: milliseconds,
  decompresses: z.boolean().optional(),
  trustsAnyCertificate: z.boolean().optional(),
  trustsAnyName: z.boolean().optional(),
  family: z.literal([4, 6]).optional(),
  authority: z.string().optional(),
  redirects: z.int().transform((count) => Math.min(count, limits.webRedirects)),
  keepsBodyOn: z.array(z.int()).optional(),
  keepsMethod: z.boolean().optional(),
  keepsSecrets: z.boolean().optional(),
});

function isSend({ method, headers }: Hop): boolean {
  return !/^(GET|HEAD)$/.test(method) || headers.some(([name]) => /^x-(http-)?method(-override)?$/i.test(name));
}

function stopUnless(isWithin: boolean, why: string): void {
  if (!isWithin) throw new Halt('crashed', why);
}

/** The web as one run of a module meets it. */
export class ModuleWeb {
  readonly #context: EngineContext;
  readonly #environment: Environment;
  readonly #session: Session;
  readonly #unit: string;
  readonly #request: CallRequest;
  #ending: AbortController | undefined;
  #isEnded = false;

  constructor(context: EngineContext, environment: Environment, session: Session, unit: string, request: CallRequest) {
    this.#context = context;
    this.#environment = environment;
    this.#session = session;
    this.#unit = unit;
    this.#request = request;
  }

  /** A failure of the network is an answer. What the rules forbid ends the call, whatever the module does about it. */
  async answer(asked: unknown): Promise<object> {
    if (this.#session.halt) throw this.#session.halt;
    const parsed = question.safeParse(asked);
    if (!parsed.success) throw new Refusal('invalid', `the request is refused: ${parsed.error.issues[0]?.message}`);
    try {
      return await this.#fetch(parsed.data);
    } catch (error) {
      const halt = error instanceof Refusal && error.code === 'denied' ? new Halt('crashed', error.message) : error;
      if (halt instanceof Halt) this.#session.halt = halt;
      throw halt;
    }
  }

  /** Breaks off a request that is under way. */
  end(): void {
    this.#isEnded = true;
    this.#ending?.abort();
  }

  async #fetch({ method, url, headers, body, timeoutMs, ...options }: z.output<typeof question>): Promise<object> {
    const { web, untrusted, caller } = this.#context;
    // Even an address can carry the shop's data away.
    if (!web || untrusted || (caller.isAgent && Object.keys(this.#request.unsaved).length > 0))
      throw new Halt('not_rehearsable', 'it asks the web, which code may do only after a person has published it');
    const first = { method, url, headers, body: body === null ? undefined : Buffer.from(body, 'base64') };
    stopUnless(
      (first.body?.length ?? 0) <= limits.webBodyBytes,
      `its request is larger than ${inMegabytes(limits.webBodyBytes)}. Send it in parts`,
    );
    const deadline = timeoutMs ? performance.now() + timeoutMs : undefined;
    const transfer = { ...options, deadline, maxBytes: limits.webBodyBytes };
    const { answers, ...end } = await follow(first, options, (hop) => this.#make(web, hop, transfer));
    stopUnless(
      end.failure?.kind !== 'size',
      `an answer from the web is larger than ${inMegabytes(limits.webBodyBytes)}. Ask for it in pages`,
    );
    const content = Buffer.from(answers.at(-1)?.body ?? []).toString('base64');
    return { ...end, answers: answers.map(({ body: _, ...answer }) => answer), body: content };
  }

  async #make(web: Visit, hop: Hop, transfer: Transfer): Promise<Exchanged> {
    const { progress } = this.#environment;
    stopUnless(
      ++progress.requests <= limits.webRequests,
      `it makes more than ${limits.webRequests} requests to the web. Do the work in several calls`,
    );
    const tool = { unit: this.#unit, lines: await readAllowedHosts(this.#context.store.own, this.#unit) };
    const url = new URL(hop.url);
    const entry: WebRequest = {
      method: hop.method,
      url: maskAddress(url, this.#session.config, await this.#secretsHider()),
      isSend: isSend(hop),
      state: 'unsent',
    };
    const result = await (entry.isSend
      ? this.#send(web, tool, hop, transfer, entry)
      : this.#read(web, tool, hop, transfer, entry));
    progress.bytes += 'body' in result ? result.body.length : 0;
    stopUnless(
      progress.bytes <= limits.webCallBytes,
      `its answers from the web come to more than ${inMegabytes(limits.webCallBytes)}. Do the work in several calls`,
    );
    return result;
  }

  async #read(web: Visit, tool: ToolHosts, hop: Hop, transfer: Transfer, entry: WebRequest): Promise<Exchanged> {
    const name = this.#environment.progress.nameOfRead(sumOf(hop, transfer, false));
    const known = web.fetched.reads[name];
    this.#admit(web, tool, hop, entry);
    if (known) return this.#repeated(web, known, entry);
    web.requests.push(entry);
    web.fetched.reads[name] = await reach(tool, hop, transfer, entry, { signal: this.#signal() });
    return web.fetched.reads[name];
  }

  /** A job that was held after it had sent gets those answers again, and sends only what comes after them. */
  async #send(web: Visit, tool: ToolHosts, hop: Hop, transfer: Transfer, entry: WebRequest): Promise<Exchanged> {
    const environment = this.#environment;
    const url = new URL(hop.url);
    const [note, sum] = [sendNote(hop.method, hostOf(url)), sumOf(hop, transfer, true)];
    this.#admit(web, tool, hop, entry);
    const isTrusted = linesFor(tool.lines, url).some(({ maySend }) => maySend);
    const body = hop.body?.length ? maskBody(hop.body, this.#session.config, await this.#secretsHider()) : undefined;
    web.stoppedAt = { ...entry, body };
    const send = await environment.allowSend(note, isTrusted);
    web.stoppedAt = undefined;
    const known = web.fetched.sends[environment.progress.sends];
    if (known) {
      environment.progress.sends += 1;
      await send.mark(known.note);
      stopUnless(
        known.sum === sum,
        `it would now send another request than it did before it waited, so nothing more was sent. Check with ${hostOf(url)} before you repeat it`,
      );
      return this.#repeated(web, known.result, entry);
    }
    web.requests.push(entry);
    const result = await reach(tool, hop, transfer, entry, {
      signal: this.#signal(),
      beforeSending: () => send.mark(note),
    });
    if ('failure' in result && !result.hasLeft) return result;
    web.fetched.sends[environment.progress.sends++] = { sum, note, result };
    return result;
  }

  /** A host that has left the list gives no kept answer either. */
  #admit(web: Visit, tool: ToolHosts, hop: Hop, entry: WebRequest): void {
    try {
      requireListed(tool, new URL(hop.url), entry);
    } catch (error) {
      web.requests.push(entry);
      throw error;
    }
  }

  #repeated(web: Visit, known: Exchanged, entry: WebRequest): Exchanged {
    const ending = 'failure' in known ? { error: known.failure.message } : { status: known.status };
    if (web.inherited.delete(known)) web.requests.push({ ...entry, ...ending, state: 'kept' });
    return known;
  }

  #signal(): AbortSignal {
    this.#ending ??= new AbortController();
    if (this.#isEnded) this.#ending.abort();
    return this.#ending.signal;
  }

  /** Hides the secrets that the module has read from the store, or was given in its fields. */
  async #secretsHider(): Promise<(text: string) => string> {
    const known = await this.#session.secrets.known();
    const params = headOf(this.#request.params);
    return (text) => maskSecrets(params, known.hideInValue(text)).reason;
  }
}
