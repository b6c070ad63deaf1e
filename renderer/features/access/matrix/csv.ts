import { Access } from '../../../../shared/access/access.ts';
import { flagOf, flagsOf, needsByCommand } from '../../../../shared/access/accessFlags.ts';
import { isCatalogRight } from '../../../../shared/access/catalogRights.ts';
import { type GrantedId, grantsOf } from '../../../../shared/access/grants.ts';
import { currentRegistry, registryQuery } from '../../../model/draft/registry.ts';
import { useNavigation } from '../../../model/navigation.ts';
import { guardsQuery } from '../../../model/people/guards.ts';
import { needsQuery, peopleQuery } from '../../../model/people/queries.ts';
import { nameOfOperation } from '../../../model/people/rightNames.ts';
import { toCsv } from '../../../platform/csv.ts';
import { queryClient } from '../../../platform/queryClient.ts';
import { type MatrixRow, matrixRows } from '../commandRows.ts';
import { describeFlag } from '../FlagNotice.tsx';
import { describeReasons } from '../grants.ts';
import { filterHolders, holdersOf, type NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { useAccessState } from '../state.ts';
import type { CellSource } from './cells.ts';
import { shownColumns, shownRows } from './shown.ts';

function headingOf({ name, note, user }: NamedHolder): string {
  return user ? `${name} (${user.blocked ? `${note}, ${t('blocked')}` : note})` : `${name} (${t('group')})`;
}

/** A line for each command, and in each holder's column why they have it, and why it would be refused all the same. */
function matrixCsv(
  { access, needs, askFirst }: Pick<CellSource, 'access' | 'needs' | 'askFirst'>,
  rows: readonly MatrixRow[],
  holders: readonly NamedHolder[],
): string {
  const { people } = access;
  // A large matrix has a million cells, but few distinct texts.
  const texts = new Map<string, string>();
  const cellOf = (holder: NamedHolder, commandId: GrantedId): string => {
    const reasons = access.reasons(holder, commandId);
    if (reasons.length === 0) return '';
    const flag = holder.user && flagOf(access, needs, holder.user, commandId);
    const key = JSON.stringify([reasons, flag && [holder.id, flag.gaps, flag.closedHours, flag.lacksCode]]);
    if (!texts.has(key)) {
      const why = describeReasons(people, reasons);
      texts.set(key, flag ? `${t('refused')}: ${describeFlag(people, flag)} (${why})` : why);
    }
    return texts.get(key) ?? '';
  };
  const named = (code: string): string =>
    nameOfOperation(code, people.operations) + (isCatalogRight(code) ? '' : ` (${code})`);
  const lines = rows
    .filter(({ kind }) => kind === 'command')
    .map(({ id, path, unit, name }) => [
      path,
      unit,
      name,
      needs.get(id)?.operations.map(named).join(', '),
      askFirst.has(id) ? t('yes') : '',
      ...holders.map((holder) => cellOf(holder, id)),
    ]);
  return toCsv([
    [t('tool'), t('address'), t('command'), t('alsoNeeds'), t('askFirst'), ...holders.map(headingOf)],
    ...lines,
  ]);
}

/** The matrix under its filters, from the store as it is now: a file outlives the screen. */
export async function readMatrixCsv(): Promise<string> {
  const [{ askFirst }, people, saved] = await Promise.all([
    queryClient.fetchQuery({ ...guardsQuery, staleTime: 0 }),
    queryClient.fetchQuery({ ...peopleQuery, staleTime: 0 }),
    queryClient.fetchQuery({ ...registryQuery, staleTime: 0 }),
  ]);
  const registry = currentRegistry();
  const found = await queryClient.fetchQuery({ ...needsQuery(registry.nodes), staleTime: 0 });
  const [access, needs] = [new Access(people, grantsOf(registry)), needsByCommand(registry, registry.nodes, found)];
  const { holderSearch, holderFilter, commandSearch, commandFilter } = useAccessState.getState();
  const holders = shownColumns(
    filterHolders(holdersOf(people), holderSearch, holderFilter, flagsOf(access, needs)),
    people.users.find(({ id }) => id === useNavigation.getState().viewAsUserId),
  );
  const rows = shownRows(
    matrixRows(registry),
    commandSearch,
    commandFilter,
    new Access(people, grantsOf(saved)),
    holders,
  );
  return matrixCsv({ access, needs, askFirst: new Set(askFirst) }, rows, holders);
}
