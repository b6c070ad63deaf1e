import type { Actor } from '../../../shared/access/rights.ts';
import { unitFileOf } from '../../../shared/call/admission.ts';
import { summaryOf } from '../../../shared/call/agentView.ts';
import type { DeclaredField } from '../../../shared/call/checkFields.ts';
import { listedCommand } from '../../../shared/call/listedCommand.ts';
import { addressOf, type CatalogNode, isTool, pathsOf } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { list, sql } from '../database/sql.ts';
import { GRANT_PLACE, noSuchTool } from '../engine/texts.ts';
import { holdsCommand } from '../people/actor.ts';
import { readBetweenSaves } from '../registry/recovery.ts';
import { valueColumns } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';

type Node = Omit<CatalogNode, 'pos'>;
type CommandRow = { id: number; toolId: number; name: string; descr: string; may: unknown };
type FieldRow = Omit<DeclaredField, 'required'> & { commandId: number; required: number };

function readNodes(store: Store): Promise<Node[]> {
  return store.db.rows<Node>(
    sql`SELECT id, tindex AS parentId, name, descr, folder, unit FROM {DBNICK}_agent_tool ORDER BY absindex, id`,
  );
}

async function overview(store: Store, actor: Actor): Promise<object> {
  const [nodes, commands] = await Promise.all([
    readNodes(store),
    store.db.rows<CommandRow>(
      sql`SELECT c.tool_id AS toolId, c.name, ${holdsCommand(store, actor)} AS may FROM {DBNICK}_agent_tool_command c ORDER BY c.pos, c.id`,
    ),
  ]);
  const paths = pathsOf(nodes);
  const commandsOf = groupBy(commands, (command) => command.toolId);
  const rows = nodes.filter(isTool).map((tool) => {
    const names = (may: boolean): string[] =>
      (commandsOf.get(tool.id) ?? [])
        .filter((command) => Boolean(Number(command.may)) === may)
        .map((command) => command.name);
    return [addressOf(tool.unit), paths.get(tool.id), summaryOf(tool.descr), names(true), names(false)];
  });
  const note =
    rows.length === 0
      ? 'This store has no AI-tools of its own yet. The owner adds them in Toolroom, under Tools.'
      : undefined;
  return { grant: GRANT_PLACE, tools: { columns: ['unit', 'path', 'descr', 'may', 'also'], rows }, note };
}

async function oneTool(store: Store, actor: Actor, address: string): Promise<object> {
  const nodes = await readNodes(store);
  const namesakes = nodes.filter((node) => isTool(node) && node.unit.toLowerCase() === unitFileOf(address));
  const [tool] = namesakes;
  if (!tool) throw new Refusal('not_found', noSuchTool(address));
  const ofTool = sql`c.tool_id IN (${list(namesakes.map((node) => node.id))})`;
  const [commands, fields] = await Promise.all([
    store.db.rows<CommandRow>(
      sql`SELECT c.id, c.name, c.descr, ${holdsCommand(store, actor)} AS may FROM {DBNICK}_agent_tool_command c WHERE ${ofTool} ORDER BY c.pos, c.id`,
    ),
    store.db.rows<FieldRow>(sql`
      SELECT p.command_id AS commandId, ${valueColumns('fields', 'p')}
      FROM {DBNICK}_agent_tool_command c JOIN {DBNICK}_agent_tool_param p ON p.command_id = c.id WHERE ${ofTool} ORDER BY p.pos, p.id`),
  ]);
  const fieldsOf = groupBy(
    fields.map((field) => ({ ...field, required: Boolean(field.required) })),
    (field) => field.commandId,
  );
  return {
    unit: addressOf(tool.unit),
    path: pathsOf(nodes).get(tool.id),
    descr: tool.descr,
    commands: commands.map((command) =>
      listedCommand({ ...command, may: Boolean(Number(command.may)) }, fieldsOf.get(command.id) ?? []),
    ),
  };
}

/** The text of `tool_list`: every tool in brief, or one tool's whole signature. */
export async function listTools(store: Store, actor: Actor, address: string | undefined): Promise<string> {
  return JSON.stringify(
    await readBetweenSaves(store, () => (address ? oneTool(store, actor, address) : overview(store, actor))),
  );
}
