import { attempt, pick, sortBy } from 'es-toolkit';
import { isExactObject, parseExact, writeExact } from '../../shared/util/exactJson.ts';
import { type AgentReply, type CallContext, placeTables } from '../client/agentCall.ts';
import { ANSWER_BYTES, bytesOf, bytesOfText, firstThatFit, startOf } from './answerSize.ts';

/** Half, since an agent that needs the rest reads all of it again. */
const SHOWN_BYTES = ANSWER_BYTES / 2;
/** OpenCode also cuts a text after 2,000 lines. */
const MOST_LINES = 1500;
const LEAST_MEMBER_BYTES = 200;
const DEEPEST = 6;
const CUT = '…';
/** They say what the call did, so they stay however many keys a module adds. */
const FIRST_KEYS = ['result', 'message', 'written', 'waiting', 'rehearsed', 'warning', 'tables'];

type Members = Record<string, unknown>;

/** Small members stay whole, and the large ones share what is left. */
function shrinkMembers(members: Members, room: number, depth: number): Members {
  const first = Object.entries(members)
    .slice(0, Math.ceil(room / LEAST_MEMBER_BYTES))
    .map(([key, value]) => ({ key, value, bytes: bytesOf(value) }));
  const kept = new Map<string, unknown>();
  let left = room;
  for (const [at, { key, value }] of sortBy(first, ['bytes']).entries()) {
    const shrunk = shrink(value, Math.floor(left / (first.length - at)) - bytesOf(key) - 10, depth + 1);
    const bytes = bytesOf(key) + bytesOf(shrunk);
    if (bytes > left) continue;
    kept.set(key, shrunk);
    left -= bytes;
  }
  return Object.fromEntries(first.filter(({ key }) => kept.has(key)).map(({ key }) => [key, kept.get(key)]));
}

function shrink(value: unknown, room: number, depth: number): unknown {
  if (bytesOf(value) <= room) return value;
  if (room <= 0 || depth > DEEPEST) return CUT;
  if (typeof value === 'string') return startOf(value, room) + CUT;
  if (Array.isArray(value)) return firstThatFit(value, room).map((item) => shrink(item, room, depth + 1));
  return isExactObject(value) ? shrinkMembers(value, room, depth) : CUT;
}

function fits({ text, note = '' }: AgentReply): boolean {
  return bytesOfText(text + note) <= ANSWER_BYTES && text.split('\n').length <= MOST_LINES;
}

/** A refusal or a crash. Its end stays, since that says what became of the call. */
export function shortenText(reply: AgentReply): AgentReply {
  if (fits(reply)) return reply;
  const start = startOf(reply.text, SHOWN_BYTES / 4).split('\n', MOST_LINES / 2);
  const end = reply.text.slice(-500).replace(/^[\udc00-\udfff]/, '');
  return { ...reply, text: `${start.join('\n')}\n[The middle of this long text is left out.]\n${end}` };
}

/** An answer that a client would cut is shortened here, says where, and is kept whole for `tool_rows`. */
export async function shortenReply(context: CallContext, reply: AgentReply): Promise<AgentReply> {
  if (fits(reply)) return reply;
  const [, whole] = attempt(() => parseExact(reply.text, 'lastWins'));
  if (!isExactObject(whole)) return shortenText(reply);
  const shown = shrinkMembers({ ...pick(whole, FIRST_KEYS), ...whole }, SHOWN_BYTES, 0);
  const table = { name: 'answer', rows: 1, jsonl: Buffer.from(`${writeExact(whole)}\n`) };
  const placeOf = await placeTables(context, [table], { fileName: () => 'answer.jsonl' }).catch(() => undefined);
  const keys = Object.keys(whole).filter((key) => shown[key] !== whole[key]);
  const rest = placeOf ? 'tool_rows with this call and table gives it whole.' : 'The rest could not be kept.';
  const cut = {
    note: `This answer is too long, so these keys show only their start. ${rest}`,
    keys: shrink(keys, 1000, 0),
    ...(placeOf && { table: table.name, ...placeOf(table) }),
  };
  return { ...reply, text: writeExact({ ...shown, cut }) };
}
