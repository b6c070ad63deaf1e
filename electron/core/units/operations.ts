import type { ModuleNeeds, Need } from '../../../shared/access/people.ts';
import { rights } from '../../../shared/access/rights.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { loadOrder, manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import {
  functionsByKey,
  type Outline,
  type PhpCall,
  phpKey,
  qualifiedName,
  shortName,
} from '../../../shared/units/outline.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';
import { looseText, readUnitBytes, readUnitFile } from '../unitFiles/unitFiles.ts';
import { catalogNeeds } from './catalogNeeds.ts';
import { outlinePhp } from './php/outline.ts';

const RIGHT_CHECKS = new Set(['sysoperright', 'rightoper']);
/** Each opens all rows of one kind, to those who would otherwise be limited to some. */
const SUPER_RIGHT = /^PUT_(ORDER_OPTION|TOPIC_RIGHT|INFO_RIGHT|KEY_VALUE|OUTSIDE_RIGHT|AGENT_OPTION)$/;
const RIGHTS_TABLES = /^(user|user_group|oper|oper_right|agent_tool(_command|_param|_right)?)$/;
const RIGHTS_OPERATIONS: readonly string[] = [...rights.managePeople, ...rights.saveRegistry];

/** The outlines of a module and its libraries, the module first. What cannot be read is left to Check to report. */
async function readOutlines(store: Store, unit: string): Promise<(Outline | null)[]> {
  const outlines: (Outline | null)[] = [];
  const names = new Set([unit]);
  for (const name of names) {
    try {
      const bytes = await readUnitBytes(store, name);
      outlines.push(bytes && outlinePhp(looseText(bytes)));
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

/** A helper that itself asks `MELBIS()` for a super-right does so to skip a limit, and works without it. */
function onlySkipsLimit({ name, words, within }: PhpCall, command: string): boolean {
  return phpKey(name) === 'sysoperright' && within !== command && SUPER_RIGHT.test(words[0] ?? '');
}

/** The names that commands of this module can have. A missing library fails every call, as a missing module does. */
function callableIn(unit: string, outlines: readonly (Outline | null)[]): string[] | null {
  if (outlines.includes(null)) return [];
  const readable = outlines.filter((outline) => outline !== null);
  if (readable.some(({ isComplete }) => !isComplete) || readable[0]?.findsFunctionsItself) return null;
  return readable
    .flatMap(({ functions }) => functions)
    .filter(({ namespace }) => phpKey(namespace) === phpKey(addressOf(unit)))
    .map(({ name }) => phpKey(name));
}

/** What each function of a module checks and writes by a literal name, itself or through what it calls. */
export async function needsOfUnit(store: Store, unit: string): Promise<ModuleNeeds> {
  const outlines = await readOutlines(store, unit);
  const readable = outlines.filter((outline) => outline !== null);
  const functions = functionsByKey(readable);
  const callsByCaller = groupBy(
    readable.flatMap((outline) => [...outline.calls, ...outline.methodCalls]),
    (call) => phpKey(call.within ?? ''),
  );
  const reachedFrom = (name: string): string[] =>
    loadOrder(phpKey(name), (caller) => callsByCaller.get(caller)?.map((call) => phpKey(call.name)) ?? []);
  const writesFrom = (name: string) => reachedFrom(name).flatMap((key) => functions.get(key)?.writes ?? []);
  // A helper that checks a right, or writes a table, without naming one does so to the one that it is given.
  const checksGivenRight = (call: PhpCall): boolean =>
    isRightCheck(call) ||
    (callsByCaller.get(phpKey(call.name))?.some((inner) => isRightCheck(inner) && inner.words.length === 0) ?? false);
  const writesGivenRights = (call: PhpCall): boolean =>
    call.tables.some((table) => RIGHTS_TABLES.test(table)) && writesFrom(call.name).some(({ table }) => table === '');
  const catalogRightsOf = catalogNeeds(callsByCaller);
  const needs = (outlines[0]?.functions ?? []).flatMap((declared): Need | Need[] => {
    const calls = reachedFrom(qualifiedName(declared)).flatMap((caller) => callsByCaller.get(caller) ?? []);
    const checks = calls.filter((call) => checksGivenRight(call) && !onlySkipsLimit(call, qualifiedName(declared)));
    const operations = [
      ...new Set(checks.flatMap((call) => call.words.slice(0, 1))),
      ...catalogRightsOf(qualifiedName(declared)),
    ];
    const writes = writesFrom(qualifiedName(declared));
    const deletes = writes.some((write) => write.deletes);
    const changesRights =
      writes.some(({ table }) => RIGHTS_TABLES.test(table)) ||
      calls.some(writesGivenRights) ||
      (writes.length > 0 && operations.some((operation) => RIGHTS_OPERATIONS.includes(operation)));
    const isPlain = operations.length === 0 && !deletes && !changesRights;
    return isPlain ? [] : { unit, command: phpKey(declared.name), operations, deletes, changesRights };
  });
  return { unit, needs, functions: callableIn(unit, outlines) };
}
