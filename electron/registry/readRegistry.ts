import type { CatalogNode, Command, Field, Grant, Registry } from '../../shared/registry.ts';
import { sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

export async function readRegistry({ db }: Store): Promise<Registry> {
  const [nodes, commands, fields, grants] = await Promise.all([
    db.rows<CatalogNode>(sql`
      SELECT id, tindex AS parentId, absindex AS pos, name, descr, folder, unit FROM {DBNICK}_agent_tool ORDER BY absindex, id`),
    db.rows<Command>(
      sql`SELECT id, tool_id AS toolId, pos, name, descr FROM {DBNICK}_agent_tool_command ORDER BY pos, id`,
    ),
    db.rows<Field>(sql`
      SELECT id, command_id AS commandId, pos, name, descr, value_type AS type, value_req AS required, value_def AS \`default\`
      FROM {DBNICK}_agent_tool_param ORDER BY pos, id`),
    db.rows<Grant>(sql`
      SELECT id, command_id AS commandId, NULLIF(user_id, 0) AS userId, NULLIF(group_id, 0) AS groupId
      FROM {DBNICK}_agent_tool_right ORDER BY id`),
  ]);
  return {
    nodes: nodes.map((node) => ({ ...node, folder: Boolean(node.folder) })),
    commands,
    fields: fields.map((field) => ({ ...field, required: Boolean(field.required) })),
    grants,
  };
}
