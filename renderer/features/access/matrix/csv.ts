import type { Access } from '../../../../shared/access/access.ts';
import type { Needs } from '../../../../shared/access/accessFlags.ts';
import { toCsv } from '../../../platform/csv.ts';
import { describeReasons } from '../grants.ts';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import type { MatrixRow } from './rows.ts';

function headingOf({ name, note, user }: NamedHolder): string {
  return user ? `${name} (${user.blocked ? `${note}, ${t('blocked')}` : note})` : `${name} (${t('group')})`;
}

/** A line for each command, and in each holder's column the reason why they have it. */
export function matrixCsv(
  access: Access,
  needs: Needs,
  rows: readonly MatrixRow[],
  holders: readonly NamedHolder[],
): string {
  // A large matrix has a million cells, but few distinct reasons.
  const words = new Map([['[]', '']]);
  const reasonsOf = (holder: NamedHolder, commandId: number): string => {
    const reasons = access.reasons(holder, commandId);
    const key = JSON.stringify(reasons);
    if (!words.has(key)) words.set(key, describeReasons(access.people, reasons));
    return words.get(key) ?? '';
  };
  const lines = rows
    .filter(({ kind }) => kind === 'command')
    .map(({ id, path, unit, name }) => [
      path,
      unit,
      name,
      needs.get(id)?.join(' '),
      ...holders.map((holder) => reasonsOf(holder, id)),
    ]);
  return toCsv([[t('tool'), t('address'), t('command'), t('alsoNeeds'), ...holders.map(headingOf)], ...lines]);
}
