import { type Actor, holds } from '../../../shared/access/rights.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import { chooseCommand, type OfferedCommand, unitFileOf } from '../../../shared/call/admission.ts';
import type { DeclaredField } from '../../../shared/call/checkFields.ts';
import { pathsOf } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { sql } from '../database/sql.ts';
import { type AgentLimits, isMarked, limitsOf, limitsValue, SQL_COMMAND } from '../guards/guards.ts';
import { hasAbandonedLocks, releaseAbandonedLocks } from '../locks/locks.ts';
import { type ActorRow, actorColumns, hasGrant, toActor } from '../people/actor.ts';
import { hasCriticalNotes } from '../registry/noteColumns.ts';
import { hasUnfinishedSave, settleSaves } from '../registry/recovery.ts';
import { valueColumns } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';
import { hasCutOffCalls, type Recovery } from '../undo/recovery.ts';

export type CommandSignature = OfferedCommand & { toolId: number };

/** `unit` is the module's file name as the registry has it. */
export type Signature = { unit: string; command: CommandSignature | undefined };

/** `signature` is undefined when the registry has no such tool. */
export type CallLookup = {
  actor: Actor;
  signature: Signature | undefined;
  guards: AgentLimits;
  asksFirst: boolean;
  hasCriticalNotes?: boolean;
};

type Address = { unit: string; command: string };

type SignatureRow = ActorRow &
  Omit<DeclaredField, 'name' | 'required'> & {
    unit: string | null;
    toolId: number;
    commandId: number | null;
    command: string | null;
    hasGrant: unknown;
    fieldId: number;
    pos: number;
    name: string | null;
    required: number;
    unfinished: unknown;
    abandoned: unknown;
    cutOff: unknown;
    asksFirst: unknown;
    hasCriticalNotes: unknown;
    guards: string | null;
  };

/** One round trip, since every call pays for it: the employee, the command, whether notes bind, and whether a dead process left work. */
function readRows(store: Store, userId: number, { unit, command }: Address): Promise<SignatureRow[]> {
  return store.db.rows<SignatureRow>(sql`
    SELECT ${actorColumns(store, userId)}, ${hasUnfinishedSave(store)} AS unfinished, ${hasAbandonedLocks(store)} AS abandoned,
      ${hasCutOffCalls(store)} AS cutOff, ${limitsValue(store)} AS guards, ${isMarked(store, unit === '' && command === SQL_EXECUTE ? sql`${SQL_COMMAND.id}` : sql`c.id`)} AS asksFirst,
      t.unit, t.id AS toolId, c.id AS commandId, c.name AS command,
      ${hasGrant(store)} AS hasGrant, ${hasCriticalNotes(store, userId)} AS hasCriticalNotes,
      p.id AS fieldId, p.pos, ${valueColumns('fields', 'p')}
    FROM {DBNICK}_user u
    LEFT JOIN {DBNICK}_agent_tool t ON t.unit = ${unitFileOf(unit)} AND t.folder = 0
    LEFT JOIN {DBNICK}_agent_tool_command c ON c.tool_id = t.id AND LOWER(c.name) = ${command.trim().toLowerCase()}
    LEFT JOIN {DBNICK}_agent_tool_param p ON p.command_id = c.id
    WHERE u.id = ${userId}`);
}

/** Reads who calls and what they call. Never cached: other programs edit the same tables. */
export async function lookUpCall(
  { store, recovery }: { store: Store; recovery: Recovery },
  userId: number,
  address: Address,
): Promise<CallLookup> {
  let rows = await readRows(store, userId, address);
  const [isSaving, isCutOff] = [Number(rows[0]?.unfinished), Number(rows[0]?.cutOff)];
  if (isSaving) await settleSaves(store);
  if (isCutOff) await recovery.settle();
  if (isSaving || isCutOff) rows = await readRows(store, userId, address);
  if (Number(rows[0]?.abandoned)) await releaseAbandonedLocks(store);
  const actor = toActor(store, userId, rows[0]);
  return {
    actor,
    signature: signatureOf(rows, address.command, holds(actor, 'saveRegistry')),
    guards: limitsOf(rows[0]?.guards),
    // Namesakes are one PHP function, so a mark on any of them holds them all.
    asksFirst: rows.some((row) => Number(row.asksFirst)),
    hasCriticalNotes: Boolean(Number(rows[0]?.hasCriticalNotes)),
  };
}

function signatureOf(rows: SignatureRow[], command: string, holdsEveryCommand: boolean): Signature | undefined {
  const unit = rows[0]?.unit;
  if (!unit) return undefined;
  // Sorted here: with a TEXT column in the row, the server would sort through a table on disk.
  const sorted = rows.sort((a, b) => a.pos - b.pos || a.fieldId - b.fieldId);
  const candidates = [...groupBy(sorted, (row) => row.commandId).values()].flatMap((group): CommandSignature[] => {
    const [first] = group;
    if (!first?.command) return [];
    const fields = group.flatMap((row) =>
      row.name === null ? [] : { ...row, name: row.name, required: Boolean(row.required) },
    );
    return [
      {
        id: Number(first.commandId),
        name: first.command,
        toolId: first.toolId,
        isGranted: holdsEveryCommand || Boolean(Number(first.hasGrant)),
        fields,
      },
    ];
  });
  return { unit, command: chooseCommand(candidates, command) };
}

export async function commandNamesOf(store: Store, unit: string): Promise<string[]> {
  const rows = await store.db.rows<{ name: string }>(sql`
    SELECT c.name FROM {DBNICK}_agent_tool t JOIN {DBNICK}_agent_tool_command c ON c.tool_id = t.id
    WHERE t.unit = ${unit} AND t.folder = 0 ORDER BY t.absindex, c.pos, c.id`);
  return rows.map((row) => row.name);
}

export async function pathOfTool(store: Store, toolId: number): Promise<string> {
  const nodes = await store.db.rows<{ id: number; parentId: number; name: string }>(sql`
    SELECT id, tindex AS parentId, name FROM {DBNICK}_agent_tool ORDER BY absindex, id`);
  return pathsOf(nodes).get(toolId) ?? '';
}
