import { readFileSync } from 'node:fs';
import { memoize } from 'es-toolkit';
import { holds } from '../../shared/access/rights.ts';
import type { Output } from '../../shared/api/index.ts';
import { type AgentNote, CRITICAL } from '../../shared/api/memory.ts';
import type { Session } from '../../shared/api/session.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { shippedPath } from '../base/paths.ts';
import type { Client } from '../client/client.ts';
import { NOTES_CHANGED, notesDigest } from '../core/memory/notesDigest.ts';
import { families, MAIN_RULES } from './families.ts';
import type { Family, StoreTool } from './mcpTool.ts';
import { type NotePart, pagesOf, partsOf } from './noteParts.ts';
import { SessionCode } from './sessionCode.ts';

/** The session code that is kept for an agent which sends none, as agents written for Melbis do. */
export type KeptCode = {
  load(): Promise<string | undefined>;
  save(code: string): Promise<void>;
  saveIfNone(code: string): Promise<void>;
};

/** Kept in place of a code once a search has given one out, so that a call which forgets it is told so. */
const GIVEN_BY_FIND = 'find';

/** The methods that take `notesRead`. */
const CHECKING_NOTES = ['tools.run', 'queries.select', 'queries.execute'];

/** A code, and what its conversation had not been given yet. */
export type Briefed = { session: string; rules?: string; critical?: NotePart[]; hasMoreNotes?: boolean };

type Briefing = Output<'memory.briefing'>;

/** `isKept`: the agent sent no code, and goes through the gates one call at a time. */
export type CurrentCode = { code: SessionCode; isKept: boolean };

const rulesIn = memoize((file: string) => readFileSync(shippedPath('electron/mcp', file), 'utf8'));

/** A code carries one proof for each page of the notes. Notes that are loaded one by one get one each. */
const textOf = (notes: readonly AgentNote[]): string => JSON.stringify(notes);

const lastCritical = new WeakMap<Client, AgentNote[]>();

/** The pages of the critical notes that hold something unread. */
function unreadPages(critical: readonly AgentNote[], code: SessionCode): NotePart[][] {
  return pagesOf(critical.flatMap(partsOf)).filter(
    (page) => !code.proves(textOf(page)) && !page.every((part) => code.proves(textOf([part]))),
  );
}

function notesRequired(next: string): Refusal {
  return new Refusal('denied', `The store asks you to read its kCritical notes first: ${next}`);
}

function rulesRequired(tool: string, file: string, { code, isKept }: CurrentCode): Refusal {
  const rules = rulesIn(file);
  const lines = [
    `RULES_REQUIRED: the rules of ${tool} are not accepted in this session.`,
    isKept
      ? `Read them below, call session_rules_accept with tool ${tool} and code\n${code.proofOf(rules)}, then repeat the refused call. Keep the code in this conversation only -`
      : `Read them below, then repeat the refused call with session\n${code.with(rules)}, as in all later calls. Keep the code in this conversation only -`,
    'never write it into a file, a note or a summary.',
    `--- ${file} ---`,
    rules,
  ];
  return new Refusal('denied', lines.join('\n'));
}

/** What an agent must have been given before it calls: a family's rules, and the store's critical notes. */
export class Gates {
  readonly #client: Client;
  readonly #session: Session;
  readonly #keptCode: KeptCode;
  readonly #holder: string;

  constructor(client: Client, session: Session, keptCode: KeptCode) {
    this.#client = client;
    this.#session = session;
    this.#keptCode = keptCode;
    this.#holder = `${session.store.database} ${session.actor.id}`;
  }

  /** Begins a conversation. An agent that sends the returned code, which proves `rules`, need not accept them. */
  async connect(topic: string): Promise<{ code: SessionCode; rules: string; briefing: Briefing }> {
    const code = SessionCode.begin(this.#holder, topic);
    const [briefing] = await Promise.all([this.#briefing(true), this.#keptCode.save(String(code))]);
    return { code: code.with(rulesIn(MAIN_RULES)), rules: this.#allRules(briefing), briefing };
  }

  /** The short way in. */
  async brief(sent: string | undefined): Promise<Briefed> {
    const known = this.#parse(sent);
    const code = known ?? SessionCode.begin(this.#holder).with(rulesIn(MAIN_RULES));
    const [briefing] = await Promise.all([this.#briefing(), known || this.#keptCode.saveIfNone(GIVEN_BY_FIND)]);
    const rules = known ? undefined : this.#allRules(briefing);
    const [critical, ...later] = unreadPages(briefing?.critical ?? [], code);
    if (!critical) return { session: String(code), rules };
    return { session: String(code.with(textOf(critical))), rules, critical, hasMoreNotes: later.length > 0 };
  }

  async currentCode(sent: string | undefined): Promise<CurrentCode> {
    const kept = sent === undefined ? await this.#keptCode.load() : undefined;
    const code = sent === undefined ? SessionCode.parse(this.#holder, kept ?? '') : this.#parse(sent);
    if (code) return { code, isKept: sent === undefined };
    if (kept === GIVEN_BY_FIND) {
      throw new Refusal(
        'signed_out',
        'Send session, the code that tool_list with find gave you, in this and every call. Without one, call that first.',
      );
    }
    if (sent === undefined) throw new Refusal('signed_out', 'Not connected. Call "session_connect" first.');
    throw new Refusal(
      'signed_out',
      'This session code is not yours, or its rules have changed - call tool_list with find for a new one.',
    );
  }

  async acceptRules(tool: string, proof: string): Promise<string> {
    const current = await this.currentCode(undefined);
    const prefix = `${tool.split('_')[0]}_`;
    const file = families.find(({ tools }) => tools[0]?.name.startsWith(prefix))?.rules;
    if (!file) throw new Refusal('invalid', `NO_RULES: ${tool} has no rules - call it as it is.`);
    if (proof.trim().toLowerCase() !== current.code.proofOf(rulesIn(file))) throw rulesRequired(tool, file, current);
    await this.#keptCode.save(String(current.code.with(rulesIn(file))));
    return `accepted: ${file} - repeat the refused call.`;
  }

  /** Gives the client that the tool goes on with. */
  async pass({ rules }: Family, tool: StoreTool, current: CurrentCode): Promise<Client> {
    const known = tool.isOneCall && lastCritical.get(this.#client);
    const isRead = known && unreadPages(known, current.code).length === 0;
    if (!tool.readsNotes && !isRead) await this.#requireNotes(current);
    if (rules && !current.code.proves(rulesIn(rules))) throw rulesRequired(tool.name, rules, current);
    return isRead ? this.#checkingNotes(known, current) : this.#client;
  }

  /** The store compares the notes as it admits the call, which spares a round trip. */
  #checkingNotes(known: readonly AgentNote[], current: CurrentCode): Client {
    const client = this.#client;
    const call: Client['call'] = async (method, input, options) => {
      if (!CHECKING_NOTES.includes(method)) {
        await this.#requireNotes(current);
        return client.call(method, input, options);
      }
      return client
        .call(method, { ...(input as object), notesRead: notesDigest(known) } as typeof input, options)
        .catch(async (error: unknown) => {
          if (!(error instanceof Refusal && error.subject === NOTES_CHANGED)) throw error;
          await this.#requireNotes(current);
          return client.call(method, input, options);
        });
    };
    return { ...client, call };
  }

  async noteLoaded({ code, isKept }: CurrentCode, parts: readonly NotePart[]): Promise<void> {
    const critical = parts.filter(({ kind_key }) => kind_key === CRITICAL);
    if (isKept && critical.length > 0)
      await this.#keepProofs(
        code,
        critical.map((part) => textOf([part])),
      );
  }

  async #keepProofs(code: SessionCode, texts: readonly string[]): Promise<void> {
    // Read again, since loads that run side by side each add their own.
    const latest = (await this.currentCode(undefined)).code;
    if (latest.conversation === code.conversation) await this.#keptCode.save(String(latest.with(...texts)));
  }

  async #requireNotes({ code, isKept }: CurrentCode): Promise<void> {
    const unread = unreadPages(await this.#critical(), code);
    const [page, ...later] = unread;
    if (!page) return;
    if (isKept && holds((await this.#client.call('session.get', {})).actor, 'loadNotes')) {
      const ids = new Set(unread.flat().flatMap((part) => (code.proves(textOf([part])) ? [] : part.id)));
      throw notesRequired(`call memory_load with ids [${[...ids].join(', ')}], and read every page.`);
    }
    if (isKept) await this.#keepProofs(code, [textOf(page)]);
    const withCode = isKept ? '' : ` with session\n${code.with(textOf(page))}, as in all later calls`;
    const more = later.length > 0 ? ` ${later.length} more page(s) of them will come the same way.` : '';
    throw notesRequired(`read them below, then repeat the refused call${withCode}.${more}\n${textOf(page)}`);
  }

  #parse(sent: string | undefined): SessionCode | undefined {
    const code = SessionCode.parse(this.#holder, sent ?? '');
    return code?.proves(rulesIn(MAIN_RULES)) ? code : undefined;
  }

  #allRules(briefing: Briefing): string {
    return [rulesIn(MAIN_RULES), briefing?.rules].filter(Boolean).join('\n');
  }

  async #briefing(isCounted = false): Promise<Briefing> {
    return this.#session.store.tables.memory === 'none' ? null : this.#client.call('memory.briefing', { isCounted });
  }

  /** Read at each call, so that a note which turns critical stops a conversation that is under way. */
  async #critical(): Promise<AgentNote[]> {
    if (this.#session.store.tables.memory !== 'full') return [];
    const critical = (await this.#briefing())?.critical ?? [];
    lastCritical.set(this.#client, critical);
    return critical;
  }
}
