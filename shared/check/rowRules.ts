import { findRow } from '../registry/changeSet.ts';
import { addressOf, type Registry, UNIT_FILE } from '../registry/registry.ts';
import { type Problem, problemWording, standingProblems } from '../registry/saveProblems.ts';
import { remembered } from '../util/remembered.ts';
import { type Finding, finding } from './finding.ts';
import type { Tool } from './tools.ts';

/** A save refuses these too, but once they are stored, calls work all the same. */
function isHarmless({ table, code, row }: Problem): boolean {
  if (code === 'unitName') return row.unit === '' || UNIT_FILE.test(String(row.unit));
  return code === 'fieldName' || code === 'tooLong' || (code === 'noName' && table === 'nodes');
}

function toFinding(registry: Registry, problem: Problem): Finding[] {
  const { table, row, code, detail = '' } = problem;
  const field = table === 'fields' ? findRow(registry, 'fields', row.id) : undefined;
  const command = table === 'nodes' ? undefined : findRow(registry, 'commands', Number(field?.commandId ?? row.id));
  const node = findRow(registry, 'nodes', table === 'nodes' ? row.id : Number(command?.toolId));
  // A row that belongs to no tool is never called.
  if (!node) return [];
  const values = {
    row: command ? [command.name, field?.name].filter(Boolean).join(' / ') : String(node.name),
    problem: problemWording(problem).en,
    problemCode: code,
    detail,
  };
  const subject = { unit: addressOf(String(node.unit)), toolId: node.id, commandId: command?.id };
  return [
    finding(isHarmless(problem) ? 'oddRow' : 'badRow', subject, values, [
      code === 'badDefault' && { kind: 'clearDefault', fieldId: row.id },
    ]),
  ];
}

const catalogProblems = remembered((registry: Registry): Problem[] =>
  standingProblems(registry, 'nodes', registry.nodes),
);

const toolProblems = remembered(({ commands }: Tool): Problem[] => {
  const own: Registry = { nodes: [], commands, fields: commands.flatMap(({ fields }) => fields), grants: [] };
  return (['commands', 'fields'] as const).flatMap((table) => standingProblems(own, table, own[table]));
});

/** What a save would refuse, found in the catalog's rows that are there already. */
export function checkCatalog(registry: Registry): Finding[] {
  return catalogProblems(registry).flatMap((problem) => toFinding(registry, problem));
}

/** The same for one tool's commands and fields. */
export function checkRowsOf(tool: Tool, registry: Registry): Finding[] {
  return toolProblems(tool).flatMap((problem) => toFinding(registry, problem));
}
