import { groupBy } from '../../../shared/registry/tree.ts';
import { loadOrder, manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { type Outline, type PhpCall, phpKey, qualifiedName, shortName } from '../../../shared/units/outline.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';
import { readUnitFile } from '../store/unitFiles.ts';
import { outlinePhp } from './php/outline.ts';

const RIGHT_CHECKS = new Set(['sysoperright', 'rightoper']);

/** The outlines of a module and its libraries, the module first. What cannot be read is left to Check to report. */
async function readOutlines(store: Store, unit: string): Promise<(Outline | null)[]> {
  const outlines: (Outline | null)[] = [];
  const names = new Set([unit]);
  for (const name of names) {
    try {
      const text = await readUnitFile(store, name);
      outlines.push(text === null ? null : outlinePhp(text));
      const manifest = manifestNameOf(name);
      for (const library of parseManifest(await readUnitFile(store, manifest), manifest).includes) names.add(library);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outlines.push(null);
    }
  }
  return outlines;
}

function isRightCheck(call: PhpCall): boolean {
  return RIGHT_CHECKS.has(phpKey(shortName(call.name)));
}

/**
 * The operation rights that each function of a module demands by a literal name, itself or through what it calls.
 * The keys are the functions' names in lower case.
 */
export async function operationsNeeded(store: Store, unit: string): Promise<Map<string, string[]>> {
  const outlines = await readOutlines(store, unit);
  const callsByCaller = groupBy(
    outlines.flatMap((outline) => (outline ? [...outline.calls, ...outline.methodCalls] : [])),
    (call) => phpKey(call.within ?? ''),
  );
  const callsFrom = (name: string): PhpCall[] =>
    loadOrder(phpKey(name), (caller) => callsByCaller.get(caller)?.map((call) => phpKey(call.name)) ?? []).flatMap(
      (caller) => callsByCaller.get(caller) ?? [],
    );
  // A helper that checks a right without naming one checks the right that it is given.
  const checksGivenRight = (call: PhpCall): boolean =>
    isRightCheck(call) ||
    (callsByCaller.get(phpKey(call.name))?.some((inner) => isRightCheck(inner) && inner.words.length === 0) ?? false);
  return new Map(
    outlines[0]?.functions.map((declared) => {
      const checks = callsFrom(qualifiedName(declared)).filter(checksGivenRight);
      return [phpKey(declared.name), [...new Set(checks.flatMap((call) => call.words.slice(0, 1)))]];
    }),
  );
}
