import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { findRow, type RowChange, rowKey } from '../../../shared/registry/changeSet.ts';
import { type Conflict, missingRow, resolveConflict, rowsToBringBack } from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { isRights } from '../../../shared/registry/tables.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { ConflictCard, type Versions } from './ConflictCard.tsx';
import { fullName, labelIn, type Names, valueText } from './changeLines.ts';
import { t } from './messages.ts';
import { deletedQuery } from './queries.ts';
import { Paged, Section } from './Section.tsx';

type Props = {
  conflicts: Conflict[];
  current: Registry;
  rows: RowChange[];
  names: Names;
  onRows(rows: RowChange[]): void;
};

function versionsOf(conflict: Conflict, { current, rows, names }: Props, deleted: Registry | undefined): Versions {
  const { table, row } = conflict;
  const title = fullName(names, conflict);
  const stored = { table, row: findRow(current, table, row.id) ?? row };
  switch (conflict.kind) {
    case 'value': {
      const [mine = '', theirs = ''] = [conflict, stored].map(
        (one) => valueText(names, one, conflict.key) || t('empty'),
      );
      return { title: `${title}: ${labelIn(table, conflict.key)}`, mine, theirs };
    }
    case 'deleted':
    case 'orphaned': {
      const theirs = t(conflict.kind === 'deleted' ? 'wasDeleted' : 'parentDeleted');
      const back = rowsToBringBack(current, rows, conflict, deleted)?.slice(conflict.kind === 'deleted' ? 0 : 1);
      if (!back) return { title, theirs, mine: t('cannotBringBack'), isMineOffered: false };
      const listed = back.flatMap((one) => one.row.name ?? []).join(', ');
      const words = back.some((one) => isRights(one.table)) ? 'bringBackGranted' : 'bringBack';
      return { title, theirs, mine: back.length > 0 ? t(words, { names: listed }) : t('putOnTop') };
    }
    case 'edited': {
      const values = conflict.keys.map((key) => `${labelIn(table, key)}: ${valueText(names, stored, key)}`);
      return { title, mine: t('deleteAnyway'), theirs: [t('wasEdited'), ...values].join('\n') };
    }
    case 'filled': {
      const listed = conflict.added.map((one) => one.row.name).join(', ');
      return { title, mine: t('deleteAnyway'), theirs: t('wasFilled', { names: listed }) };
    }
  }
}

export function Conflicts(props: Props): ReactNode {
  const { conflicts, current, rows, names, onRows } = props;
  const missing = conflicts.flatMap((conflict) => missingRow(conflict) ?? []);
  const { data: deleted, error, isLoading } = useQuery({ ...deletedQuery(missing), enabled: missing.length > 0 });
  const withDeleted: Names = {
    ...names,
    find: (table, id) => names.find(table, id) ?? findRow(deleted ?? {}, table, id),
  };
  return (
    <Section title={t('conflicts')}>
      <ErrorNotice error={error} />
      {isLoading && <Loading />}
      <Paged items={isLoading ? [] : conflicts}>
        {(conflict) => (
          <ConflictCard
            key={`${rowKey(conflict.table, conflict.row.id)} ${conflict.kind === 'value' ? conflict.key : conflict.kind}`}
            {...versionsOf(conflict, { ...props, names: withDeleted }, deleted)}
            onChoose={(side) => onRows(resolveConflict(current, rows, conflict, side, deleted))}
          />
        )}
      </Paged>
    </Section>
  );
}
