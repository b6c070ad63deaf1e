import { check } from '../../shared/check/check.ts';
import type { Registry } from '../../shared/registry/registry.ts';
import { manifestStateOf, type Units } from '../../shared/units/unit.ts';
import { outlinePhp } from '../core/units/php/outline.ts';

export type SampleUnit = { code: string; includes?: string[]; alias?: string };

/** Units held in memory, for rules that need no store. */
export function unitsOf(files: Record<string, SampleUnit>): Units {
  return new Map(
    Object.entries(files).map(([name, { code, includes = [], alias = '' }]) => {
      const manifest = manifestStateOf(name, JSON.stringify({ parameters: alias, includes }));
      return [name, { name, outline: outlinePhp(code), syntax: null, readProblem: null, ...manifest }];
    }),
  );
}

export const BIN = 'acme_agent_bin.php';

/** A described registry of the one tool `acme_agent_bin`. A field is `type` or `type=default`. */
export function binRegistry(commands: Record<string, Record<string, string>>): Registry {
  const node = { id: 1, parentId: 0, pos: 0, name: 'Bins', descr: 'Shelves.', folder: false, unit: BIN };
  const registry: Registry = { nodes: [node], commands: [], fields: [], grants: [] };
  for (const [name, fields] of Object.entries(commands)) {
    const commandId = registry.commands.length + 1;
    registry.commands.push({ id: commandId, toolId: 1, pos: commandId, name, descr: 'Does it.' });
    for (const [field, spec] of Object.entries(fields)) {
      const [type = '', fallback = ''] = spec.split('=');
      const id = registry.fields.length + 1;
      registry.fields.push({
        id,
        commandId,
        pos: id,
        name: field,
        descr: 'A value.',
        type,
        required: false,
        default: fallback,
      });
    }
  }
  return registry;
}

export function checkBin(commands: Record<string, Record<string, string>>, files: Record<string, SampleUnit>) {
  return check(binRegistry(commands), unitsOf(files));
}
