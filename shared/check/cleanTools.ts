import type { Unit } from '../units/unit.ts';
import { remembered } from '../util/remembered.ts';
import type { Linker } from './linker.ts';
import type { Tool } from './tools.ts';

// Only tools without findings are remembered: that depends on the tool's own rows and files alone, while a finding and its
// fix may name any file of the store.

const clean = new WeakMap<Unit, { rows: string; files: unknown[] }>();

const rowsOf = remembered((tool: Tool): string => JSON.stringify(tool));

function filesOf(module: Unit, linker: Linker): unknown[] {
  return [...linker.loaded(module.name), ...module.outline.uses.map(({ name }) => linker.declaring(name))];
}

export function rememberClean(tool: Tool, linker: Linker): void {
  const module = linker.units.get(tool.unit);
  if (module) clean.set(module, { rows: rowsOf(tool), files: filesOf(module, linker) });
}

/** Whether an earlier check found nothing in these very rows and files. */
export function isKnownClean(tool: Tool, linker: Linker): boolean {
  const module = linker.units.get(tool.unit);
  const known = module && clean.get(module);
  if (!known || known.rows !== rowsOf(tool)) return false;
  const files = filesOf(module, linker);
  return files.length === known.files.length && files.every((file, at) => file === known.files[at]);
}
