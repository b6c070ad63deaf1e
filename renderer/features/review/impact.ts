import { Access } from '../../../shared/access/access.ts';
import type { People, User } from '../../../shared/access/people.ts';
import { checkFields } from '../../../shared/call/checkFields.ts';
import { byId, type RowChange, rowOf } from '../../../shared/registry/changeSet.ts';
import { isRecord, parseFieldType } from '../../../shared/registry/fields.ts';
import { addressOf, isTool, type Registry } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';

/** People who gain, or who lose, the same commands. */
export type AccessShift = { kind: 'gain' | 'lose'; users: User[]; commandIds: number[] };

export function accessShifts(
  before: Registry,
  after: Registry,
  rows: readonly RowChange[],
  people: People,
): AccessShift[] {
  const touched = new Set<number>();
  for (const change of rows) {
    if (change.table === 'commands' && !(change.before && change.after)) touched.add(rowOf(change).id);
    if (change.table === 'grants')
      for (const grant of [change.before, change.after]) if (grant) touched.add(grant.commandId);
  }
  const [had, has] = [before, after].map(({ commands, grants }) => {
    const access = new Access(people, grants);
    return (user: User, id: number): boolean => byId(commands).has(id) && access.mayCall(user, id);
  }) as [(user: User, id: number) => boolean, (user: User, id: number) => boolean];
  const shifts = people.users.flatMap((user) => {
    const flipped = [...touched].filter((id) => had(user, id) !== has(user, id));
    return [...groupBy(flipped, (id): AccessShift['kind'] => (has(user, id) ? 'gain' : 'lose'))].map(
      ([kind, commandIds]) => ({ kind, user, commandIds }),
    );
  });
  return [...groupBy(shifts, ({ kind, commandIds }) => `${kind} ${commandIds}`).values()]
    .map((same) => ({ ...(same[0] as (typeof shifts)[number]), users: same.map(({ user }) => user) }))
    .sort((a, b) => b.kind.localeCompare(a.kind));
}

/** A call that somebody made or saved. `params` is JSON text, or null where it was not kept whole. */
export type KnownCall = {
  unit: string;
  command: string;
  login: string;
  params: string | null;
  hasFiles: boolean;
  /** Set for a saved call. */
  name?: string;
};

/** `message` is what the agent would be told of a field. */
export type Objection =
  { code: 'noTool' | 'noCommand' | 'notGranted' | 'files' } | { code: 'field'; field: string; message: string };

function parseParams(params: string | null): Record<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(params ?? '');
    return isRecord(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The engine's checks of a call, in its order, against one state of the registry. */
function judgeBy(registry: Registry, people: People): (call: KnownCall) => Objection[] {
  const tools = groupBy(registry.nodes.filter(isTool), ({ unit }) => addressOf(unit));
  const users = groupBy(people.users, ({ login }) => login);
  const access = new Access(people, registry.grants);
  return (call) => {
    const tool = tools.get(addressOf(call.unit))?.[0];
    if (!tool) return [{ code: 'noTool' }];
    const command = childrenOf(registry, 'commands', tool.id).find(
      ({ name }) => name.toLowerCase() === call.command.toLowerCase(),
    );
    if (!command) return [{ code: 'noCommand' }];
    const user = users.get(call.login)?.[0];
    if (user && !access.mayCall(user, command.id)) return [{ code: 'notGranted' }];
    const fields = childrenOf(registry, 'fields', command.id);
    const params = parseParams(call.params);
    const problems = params ? checkFields(command.name, fields, params).problems : [];
    const files = fields.find(({ type }) => parseFieldType(type)?.base === 'files');
    const hasWrongFiles = call.hasFiles ? !files : files?.required;
    return [
      ...problems.map((problem): Objection => ({ code: 'field', ...problem })),
      ...(hasWrongFiles ? [{ code: 'files' } as const] : []),
    ];
  };
}

/** Calls of one command that would meet the same objection. */
export type BrokenCalls = { key: string; objection: Objection; calls: KnownCall[] };

/** The calls that the changes raise a new objection to. */
export function brokenCalls(
  before: Registry,
  after: Registry,
  calls: readonly KnownCall[],
  people: People,
): BrokenCalls[] {
  const [judgeBefore, judgeAfter] = [judgeBy(before, people), judgeBy(after, people)];
  const subject = (objection: Objection): string =>
    objection.code === 'field' ? `[${objection.field}]` : objection.code;
  const broken = new Map<string, BrokenCalls>();
  for (const call of calls) {
    const earlier = judgeBefore(call);
    // A masked password may not fit its field, so a call with objections to fields is still compared field by field.
    if (earlier.some(({ code }) => code !== 'field')) continue;
    const objection = judgeAfter(call).find((one) => !earlier.map(subject).includes(subject(one)));
    if (!objection) continue;
    const key = `${addressOf(call.unit)} ${call.command.toLowerCase()} ${subject(objection)}`;
    const group = broken.get(key) ?? { key, objection, calls: [] };
    group.calls.push(call);
    broken.set(key, group);
  }
  return [...broken.values()];
}
