import { attempt, differenceBy } from 'es-toolkit';
import { Access, userHolder } from '../../../shared/access/access.ts';
import { type AnyGrant, grantsOf } from '../../../shared/access/grants.ts';
import type { People, User } from '../../../shared/access/people.ts';
import { checkCall, chooseCommand, unitFileOf } from '../../../shared/call/admission.ts';
import { byId, type RowChange, rowOf } from '../../../shared/registry/changeSet.ts';
import { isRecord } from '../../../shared/registry/fields.ts';
import { addressOf, isTool, type Registry } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';

/** People who gain, or who lose, the same commands. */
export type AccessShift = { kind: 'gain' | 'lose'; users: User[]; commandIds: number[] };

function mayCallUnder({ commands, grants }: Registry, people: People): (user: User, commandId: number) => boolean {
  const access = new Access(people, grants);
  return (user, id) => !user.blocked && byId(commands).has(id) && access.hasCommand(userHolder(user.id), id);
}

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
  const [had, has] = [mayCallUnder(before, people), mayCallUnder(after, people)];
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

/** The grants of commands and of sections' flags that one state of the registry has, and an earlier one lacks. */
export function newGrants(before: Registry, after: Registry): AnyGrant[] {
  return differenceBy(
    grantsOf(after),
    grantsOf(before),
    ({ commandId, userId, groupId }) => `${commandId} ${userId} ${groupId}`,
  );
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
  const [, parsed] = attempt((): unknown => JSON.parse(params ?? ''));
  return isRecord(parsed) ? parsed : undefined;
}

/** What the engine would object to in a call, given this state of the registry. */
export function objectionsUnder(registry: Registry, people: People): (call: KnownCall) => Objection[] {
  const toolsOf = groupBy(registry.nodes.filter(isTool), ({ unit }) => unit.toLowerCase());
  const users = groupBy(people.users, ({ login }) => login);
  const mayCall = mayCallUnder(registry, people);
  return (call) => {
    const tools = toolsOf.get(unitFileOf(call.unit));
    if (!tools) return [{ code: 'noTool' }];
    const user = users.get(call.login)?.[0];
    const offered = tools
      .flatMap((tool) => childrenOf(registry, 'commands', tool.id))
      .map(({ id, name }) => ({
        id,
        name,
        isGranted: !user || mayCall(user, id),
        fields: childrenOf(registry, 'fields', id),
      }));
    const command = chooseCommand(offered, call.command);
    if (!command?.isGranted) return [{ code: command ? 'notGranted' : 'noCommand' }];
    const { problems, filesProblem } = checkCall(command, parseParams(call.params), Number(call.hasFiles));
    return [
      ...problems.map((problem): Objection => ({ code: 'field', ...problem })),
      ...(filesProblem ? [{ code: 'files' } as const] : []),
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
  const [judgeBefore, judgeAfter] = [objectionsUnder(before, people), objectionsUnder(after, people)];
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
