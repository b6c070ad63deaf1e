import { readFileSync } from 'node:fs';
import { memoize } from 'es-toolkit';
import type { Output } from '../../shared/api/index.ts';
import type { AgentNote } from '../../shared/api/memory.ts';
import type { Session } from '../../shared/api/session.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { shippedPath } from '../base/paths.ts';
import type { Client } from '../client/client.ts';
import { NOTES_CHANGED, notesDigest } from '../core/memory/notesDigest.ts';
import { families, MAIN_RULES } from './families.ts';
import type { Family, StoreTool } from './mcpTool.ts';
import { SessionCode } from './sessionCode.ts';

/** The session code that is kept for an agent which sends none, as agents written for Melbis do. */
export type KeptCode = { load(): Promise<string | undefined>; save(code: string): Promise<void> };

type Briefing = Output<'memory.briefing'>;

/** `isKept`: the agent sent no code, and goes through the gates one call at a time. */
export type CurrentCode = { code: SessionCode; isKept: boolean };

const rulesIn = memoize((file: string) => readFileSync(shippedPath('electron/mcp', file), 'utf8'));

/** A code carries one proof for all the notes. Notes that are loaded one by one get one each. */
const textOf = (notes: readonly AgentNote[]): string => JSON.stringify(notes);

const lastCritical = new WeakMap<Client, AgentNote[]>();

function unreadOf(critical: readonly AgentNote[], code: SessionCode): AgentNote[] {
  return code.proves(textOf(critical)) ? [] : critical.filter((note) => !code.proves(textOf([note])));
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

  /** The short way in: a code, and whatever its conversation has not been given yet. */
  async brief(sent: string | undefined): Promise<{ session: string; rules?: string; critical?: AgentNote[] }> {
    const known = this.#parse(sent);
    const code = known ?? SessionCode.begin(this.#holder).with(rulesIn(MAIN_RULES));
    const briefing = await this.#briefing();
    const rules = known ? undefined : this.#allRules(briefing);
    const critical = briefing?.critical ?? [];
    if (critical.length === 0 || code.proves(textOf(critical))) return { session: String(code), rules };
    return { session: String(code.with(textOf(critical))), rules, critical };
  }

  async currentCode(sent: string | undefined): Promise<CurrentCode> {
    const code =
      sent === undefined ? SessionCode.parse(this.#holder, (await this.#keptCode.load()) ?? '') : this.#parse(sent);
    if (code) return { code, isKept: sent === undefined };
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
    const isRead = known && unreadOf(known, current.code).length === 0;
    if (!tool.readsNotes && !isRead) await this.#requireNotes(current);
    if (rules && !current.code.proves(rulesIn(rules))) throw rulesRequired(tool.name, rules, current);
    return isRead ? this.#checkingNotes(known, current) : this.#client;
  }

  /** The store compares the notes as it admits the call, which spares a round trip. */
  #checkingNotes(known: readonly AgentNote[], current: CurrentCode): Client {
    const client = this.#client;
    const call: Client['call'] = (method, input, options) =>
      client
        .call(method, { ...(input as object), notesRead: notesDigest(known) } as typeof input, options)
        .catch(async (error: unknown) => {
          if (!(error instanceof Refusal && error.subject === NOTES_CHANGED)) throw error;
          await this.#requireNotes(current);
          return client.call(method, input, options);
        });
    return { ...client, call };
  }

  async noteLoaded({ code, isKept }: CurrentCode, ids: readonly number[]): Promise<void> {
    const loaded = (await this.#critical()).filter(({ id }) => ids.includes(id));
    if (!isKept || loaded.length === 0) return;
    // Read again, since loads that run side by side each add their own.
    const latest = (await this.currentCode(undefined)).code;
    if (latest.conversation === code.conversation)
      await this.#keptCode.save(String(latest.with(...loaded.map((note) => textOf([note])))));
  }

  async #requireNotes({ code, isKept }: CurrentCode): Promise<void> {
    const critical = await this.#critical();
    const unread = unreadOf(critical, code);
    if (unread.length === 0) return;
    const next = isKept
      ? `call memory_load with ids [${unread.map(({ id }) => id).join(', ')}].`
      : `read them below, then repeat the refused call with session\n${code.with(textOf(critical))}, as in all later calls.\n${textOf(critical)}`;
    throw new Refusal('denied', `The store asks you to read its kCritical notes first: ${next}`);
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
