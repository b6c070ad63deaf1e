import type { Registry } from '../registry.ts';
import { loadedWith, type Units } from '../unit.ts';
import { checkCalls, functionsReached } from './callRules.ts';
import type { Finding } from './finding.ts';
import { Linker } from './linker.ts';
import { checkModule } from './moduleRules.ts';
import { checkRows } from './rowRules.ts';
import { checkSignatures } from './signatureRules.ts';
import { toolsOf } from './tools.ts';
import { checkUnit } from './unitRules.ts';

/**
 * The registry against the modules, errors first. Files that no tool loads, such as the storefront's, are left alone
 * unless `alsoFiles` names them, and so are the calls in a library's functions that no tool reaches.
 * Without `units`, only the registry is checked.
 */
export function check(registry: Registry, units: Units | null, alsoFiles: readonly string[] = []): Finding[] {
  const linker = new Linker(units ?? new Map());
  const tools = toolsOf(registry);
  const named = new Set([...tools.map((tool) => tool.unit), ...alsoFiles]);
  const files = new Set([...named].flatMap((name) => loadedWith(name, linker.units)));
  const reached = functionsReached(
    [...named].flatMap((name) => linker.units.get(name) ?? []),
    linker,
  );
  const findings = [
    ...checkRows(registry),
    ...[...linker.units.values()]
      .filter(({ name }) => files.has(name))
      .flatMap((unit) => [
        ...checkUnit(unit, linker),
        ...checkCalls(unit, linker, named.has(unit.name) ? undefined : reached),
      ]),
    ...tools.flatMap((tool) => [...(units ? checkModule(tool, linker) : []), ...checkSignatures(tool, linker)]),
  ];
  return findings.sort((one, other) => Number(other.level === 'error') - Number(one.level === 'error'));
}
