import type { Queryable } from '../../electron/core/database/sql.ts';
import { toColumns } from '../../electron/core/registry/storedRows.ts';
import { valuesOf } from '../../shared/registry/tables.ts';
import { readShippedTools } from '../shippedTools.ts';
import { addRows, addTree } from './addRows.ts';
import type { GroupKey, SamplePeople } from './people.ts';

/** Each pattern is matched against `<tool's name>.<command>`. Developers hold everything through an operation. */
const GROUP_GRANTS: readonly [GroupKey, RegExp][] = [
  ['managers', /^Currencies\.Cmd(List|Add|Update|Pos|Rates)$|^Scheduler\.|^(Users|Key values)\.CmdList$/],
  ['managers', /^Products\.Cmd(Sign|Query|TopicList|PriceImport|Reprice)$|^Orders\./],
  ['editors', /^(Currencies|Key values|Users)\.CmdList$|^Scheduler\./],
  ['editors', /^Products\.Cmd(Sign|Query|TopicList|Update|PhotoAdd|PhotoRemove)$/],
  ['trainees', /^Scheduler\.Cmd(List|NoteList|NoteAdd)$|^Products\.Cmd(Sign|Query|TopicList)$/],
];

const TRAINEE_GRANT = 'Scheduler.CmdDone';

export async function addRegistry(db: Queryable, { groups, users }: SamplePeople): Promise<void> {
  const { tree, tools } = await readShippedTools();
  const nodes = await addTree(db, 'agent_tool', tree, ({ name, descr, unit = '' }) => ({
    name,
    descr,
    unit,
    folder: unit === '',
  }));
  const declared = nodes.flatMap(({ item: node, id: toolId }) => {
    const commands = tools.find((tool) => tool.unit === node.unit)?.commands ?? [];
    return commands.map((command, at) => ({ ...command, toolId, pos: at + 1, path: `${node.name}.${command.name}` }));
  });
  const commands = await addRows(db, 'agent_tool_command', declared, ({ toolId, name, descr, pos }) => ({
    tool_id: toolId,
    name,
    descr,
    pos,
  }));
  const fields = commands.flatMap(({ item, id }) =>
    item.params.map((field, at) => ({
      command_id: id,
      ...toColumns('fields', valuesOf('fields', field)),
      pos: at + 1,
    })),
  );
  await addRows(db, 'agent_tool_param', fields, (field) => field);
  const grants = commands.flatMap(({ item: { path }, id }) => [
    ...GROUP_GRANTS.filter(([, pattern]) => pattern.test(path)).map(([group]) => ({
      command_id: id,
      user_id: null,
      group_id: groups[group],
    })),
    ...(path === TRAINEE_GRANT ? [{ command_id: id, user_id: users.trainee, group_id: null }] : []),
  ]);
  await addRows(db, 'agent_tool_right', grants, (grant) => grant);
}
