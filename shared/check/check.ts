import type { Registry } from '../registry.ts';
import { loadedWith, type Units } from '../unit.ts';
import type { Finding } from './finding.ts';
import { Linker } from './linker.ts';
import { checkModule } from './moduleRules.ts';
import { checkRows } from './rowRules.ts';
import { checkSignatures } from './signatureRules.ts';
import { toolsOf } from './tools.ts';
import { checkUnit } from './unitRules.ts';

/**
 * The registry against the modules, errors first. Files that no tool loads, such as the storefront's, are left alone
 * unless `alsoFiles` names them. Without `units`, only the registry is checked.
 */
export function check(registry: Registry, units: Units | null, alsoFiles: readonly string[] = []): Finding[] {
  const linker = new Linker(units ?? new Map());
  const tools = toolsOf(registry);
  const files = new Set(
    [...tools.map((tool) => tool.unit), ...alsoFiles].flatMap((name) => loadedWith(name, linker.units)),
  );
  const findings = [
    ...checkRows(registry),
    ...[...linker.units.values()].flatMap((unit) => (files.has(unit.name) ? [...checkUnit(unit, linker)] : [])),
    ...tools.flatMap((tool) => [...(units ? checkModule(tool, linker) : []), ...checkSignatures(tool, linker)]),
  ];
  return findings.sort((one, other) => Number(other.level === 'error') - Number(one.level === 'error'));
}
