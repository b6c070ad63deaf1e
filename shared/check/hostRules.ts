import { uniqBy } from 'es-toolkit';
import { addressOf, isTool, type Registry } from '../registry/registry.ts';
import { type NamedHost, phpKey } from '../units/outline.ts';
import type { Unit, Units } from '../units/unit.ts';
import { type AllowedHost, isListed } from '../web/hosts.ts';
import { functionsReached } from './callRules.ts';
import { type Finding, finding } from './finding.ts';
import { Linker } from './linker.ts';

/** The hosts that a module's code spells out, with those in the functions of its libraries that it reaches. */
export function hostsOf(module: Unit, linker: Linker): (NamedHost & { file: string })[] {
  const loaded = linker.loaded(module.name);
  const named = loaded.flatMap(({ name, outline }) => (outline.hosts ?? []).map((one) => ({ ...one, file: name })));
  if (named.length === 0) return [];
  const reached = functionsReached([module], linker);
  const isReached = (within: string | null): boolean => within === null || reached.has(phpKey(within));
  if (!loaded.some(({ outline }) => outline.openers?.some(isReached))) return [];
  return uniqBy(
    named.filter(({ within }) => isReached(within)),
    ({ host }) => host,
  );
}

/** The hosts that a tool's code names, and that the owner has not allowed it. */
export function checkHosts({ nodes }: Registry, units: Units, allowed: readonly AllowedHost[]): Finding[] {
  const linker = new Linker(units);
  return nodes.filter(isTool).flatMap((tool) => {
    const [module, unit] = [units.get(tool.unit), addressOf(tool.unit)];
    return (module ? hostsOf(module, linker) : []).flatMap(({ host, file, at }) => {
      const lines = allowed.filter((line) => line.unit === unit);
      const fix = { kind: 'allowHost', unit, host } as const;
      return isListed(lines, host) ? [] : finding('hostNotAllowed', { unit, file, at }, { unit, host }, [fix]);
    });
  });
}
