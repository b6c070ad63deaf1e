import { groupHolder, type Reason } from '../../../shared/access/access.ts';
import { type AnyGrant, type GrantedId, parseFlagId } from '../../../shared/access/grants.ts';
import type { Holder, People } from '../../../shared/access/people.ts';
import type { RowChange } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { editRows } from '../../model/draft/draft.ts';
import { currentRegistry } from '../../model/draft/registry.ts';
import { newRowId } from '../../model/draft/rowEdits.ts';
import { setSectionFlags } from '../../model/draft/sectionRights.ts';
import { type NamedHolder, nameOfHolder } from './holders.ts';
import { t } from './messages.ts';

function changesOf({ kind, id }: Holder, commandId: number, granted: boolean): RowChange[] {
  const column = kind === 'user' ? 'userId' : 'groupId';
  const own = childrenOf(currentRegistry(), 'grants', commandId).filter((grant) => grant[column] === id);
  if (!granted) {
    return own.map((before) => {
      // Another program may have put a user and a group into one row.
      const rest = { ...before, [column]: null };
      return { table: 'grants', before, after: rest.userId || rest.groupId ? rest : null };
    });
  }
  if (own.length > 0) return [];
  return [
    { table: 'grants', before: null, after: { id: newRowId(), commandId, userId: null, groupId: null, [column]: id } },
  ];
}

/** Adds or removes the holder's own rows in the draft, as one step of undo. */
export function setGrants(holder: NamedHolder, ids: readonly GrantedId[], granted: boolean): void {
  const label = t(granted ? 'grantTo' : 'revokeFrom', { name: holder.name });
  const changes = ids.flatMap((id) => (typeof id === 'number' ? changesOf(holder, id, granted) : []));
  const flags = ids.flatMap((id) =>
    typeof id === 'string' ? { ...parseFlagId(id), ...columnsOfHolder(holder), isSet: granted } : [],
  );
  if (changes.length > 0) editRows(label, changes);
  if (flags.length > 0) setSectionFlags(label, flags);
}

export function columnsOfHolder({ kind, id }: Holder): Pick<AnyGrant, 'userId' | 'groupId'> {
  return { userId: kind === 'user' ? id : null, groupId: kind === 'group' ? id : null };
}

export function describeReasons(people: People, reasons: readonly Reason[]): string {
  const words = reasons.map((reason) =>
    reason.kind === 'group'
      ? t('reason.group', { name: nameOfHolder(people, groupHolder(reason.groupId)) })
      : t(`reason.${reason.kind}`),
  );
  return words.join('; ') || t('notGranted');
}
