import type { Registry } from '../registry/registry.ts';
import { loadedWith, type Units } from '../units/unit.ts';
import { checkCalls, functionsReached } from './callRules.ts';
import { isKnownClean, rememberClean } from './cleanTools.ts';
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
  const linker = new Linker(units ?? new Map());
  const tools = toolsOf(registry);
  const changed = tools.filter((tool) => !isKnownClean(tool, linker));
  const faulty = new Set<string>();
  const noted = (unit: string, findings: Finding[]): Finding[] => {
    if (findings.length > 0) faulty.add(unit);
    return findings;
  };
  for (const tool of changed) yield noted(tool.unit, checkRowsOf(tool, registry));
  const named = new Set([...tools.map((tool) => tool.unit), ...alsoFiles]);
  const files = new Set([...named].flatMap((name) => loadedWith(name, linker.units)));
  const reached = functionsReached(
    [...named].flatMap((name) => linker.units.get(name) ?? []),
    linker,
  );
  const changedUnits = new Set(changed.map((tool) => tool.unit));
  const cleanUnits = new Set(tools.map((tool) => tool.unit).filter((name) => !changedUnits.has(name)));
  for (const unit of linker.units.values()) {
    if (!files.has(unit.name) || cleanUnits.has(unit.name)) continue;
    yield noted(unit.name, [
      ...checkUnit(unit, linker),
      ...checkCalls(unit, linker, named.has(unit.name) ? undefined : reached),
    ]);
  }
  for (const tool of changed) {
    yield noted(tool.unit, [...(units ? checkModule(tool, linker) : []), ...checkSignatures(tool, linker)]);
    if (!faulty.has(tool.unit)) rememberClean(tool, linker);
  }
}

export function errorsFirst(steps: Iterable<Finding[]>): Finding[] {
  return [...steps].flat().sort((one, other) => Number(other.level === 'error') - Number(one.level === 'error'));
}

export function check(registry: Registry, units: Units | null): Finding[] {
  return errorsFirst(checkInSteps(registry, units));
}
