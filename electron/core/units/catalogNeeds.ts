import { memoize } from 'es-toolkit';
import { CATALOG_RIGHTS, type CatalogRight, isCatalogRight } from '../../../shared/access/catalogRights.ts';
import { loadOrder } from '../../../shared/units/manifest.ts';
import { type PhpCall, phpKey, shortName } from '../../../shared/units/outline.ts';

/** `SysTopicRight` has its own words for two of the libraries' places. */
const PLACES = new Map(Object.entries({ frame: 'descr', ctrl: 'place' }));

function calls(call: PhpCall, ...names: string[]): boolean {
  return names.includes(phpKey(shortName(call.name)));
}

function rightsNamedIn({ tables }: PhpCall): CatalogRight[] {
  return tables.map((word) => `catalog:${PLACES.get(word) ?? word}`).filter(isCatalogRight);
}

/** The rights on sections that a call itself checks: none where the place is computed, and undefined for other calls. */
function checkedBy(call: PhpCall): CatalogRight[] | undefined {
  if (calls(call, 'systopicright')) return (call.given ?? 3) < 3 ? ['catalog:descr'] : rightsNamedIn(call);
  if (calls(call, 'righttable', 'rightone') && call.tables.includes('topic'))
    return (call.given ?? 3) < 3 ? ['catalog:browse'] : rightsNamedIn(call);
  return calls(call, 'rightelem') && call.tables.some((entity) => entity === 'store' || entity === 'topic')
    ? ['catalog:descr']
    : undefined;
}

/** Gives the rights on catalog sections that a function checks by a literal name, itself or through what it calls. */
export function catalogNeeds(callsByCaller: ReadonlyMap<string, PhpCall[]>): (name: string) => CatalogRight[] {
  const callsIn = (caller: string): PhpCall[] => callsByCaller.get(caller) ?? [];
  // `RightElem` has a check for each kind of element, and runs only the one that it is asked for.
  const callees = (caller: string): string[] =>
    callsIn(caller).flatMap((call) => (calls(call, 'rightelem') ? [] : phpKey(call.name)));
  const callsFrom = (name: string): PhpCall[] => loadOrder(phpKey(name), callees).flatMap(callsIn);
  const checksGivenPlace = memoize((name: string) => callsFrom(name).some((call) => checkedBy(call)?.length === 0));
  return (name) => {
    const checked = callsFrom(name).flatMap(
      (call) => checkedBy(call) ?? rightsNamedIn(call).filter(() => checksGivenPlace(call.name)),
    );
    return CATALOG_RIGHTS.filter((right) => checked.includes(right));
  };
}
