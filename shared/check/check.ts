import type { Registry } from '../registry/registry.ts';
import { loadedWith, type Units } from '../units/unit.ts';
import { checkCalls, functionsReached } from './callRules.ts';
import type { Finding } from './finding.ts';
import { Linker } from './linker.ts';
import { checkModule } from './moduleRules.ts';
import { checkCatalog, checkRowsOf } from './rowRules.ts';
import { checkSignatures } from './signatureRules.ts';
import { toolsOf } from './tools.ts';
import { checkUnit } from './unitRules.ts';

/**
 * The registry against the modules, a little at a time, so that a window can pause between the steps. Files that no tool
 * loads, such as the storefront's, are left alone unless `alsoFiles` names them, and so are the calls in a library's
 * functions that no tool reaches. Without `units`, only the registry is checked.
 */
export function* checkInSteps(
  registry: Registry,
  units: Units | null,
  alsoFiles: readonly string[] = [],
): Generator<Finding[]> {
  yield checkCatalog(registry);
  const tools = toolsOf(registry);
  for (const tool of tools) yield checkRowsOf(tool, registry);
  const linker = new Linker(units ?? new Map());
  const named = new Set([...tools.map((tool) => tool.unit), ...alsoFiles]);
  const files = new Set([...named].flatMap((name) => loadedWith(name, linker.units)));
  const reached = functionsReached(
    [...named].flatMap((name) => linker.units.get(name) ?? []),
    linker,
  );
  for (const unit of linker.units.values()) {
    if (files.has(unit.name))
      yield [...checkUnit(unit, linker), ...checkCalls(unit, linker, named.has(unit.name) ? undefined : reached)];
  }
  for (const tool of tools) yield [...(units ? checkModule(tool, linker) : []), ...checkSignatures(tool, linker)];
}

export function errorsFirst(steps: Iterable<Finding[]>): Finding[] {
  return [...steps].flat().sort((one, other) => Number(other.level === 'error') - Number(one.level === 'error'));
}

export function check(registry: Registry, units: Units | null): Finding[] {
  return errorsFirst(checkInSteps(registry, units));
}
