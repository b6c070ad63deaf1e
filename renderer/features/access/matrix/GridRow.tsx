// biome-ignore-all lint/a11y: a virtual grid cannot be a table, and the grid holds the focus and the keys for its cells
import { BookOpen, ChevronDown, ChevronRight, Folder, Hand, KeyRound, TriangleAlert, Wrench } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import type { Flag } from '../../../../shared/access/accessFlags.ts';
import type { People } from '../../../../shared/access/people.ts';
import { summaryOf } from '../../../../shared/call/agentView.ts';
import { namesOfOperations } from '../../../model/people/rightNames.ts';
import { Clipped } from '../../../ui/VirtualList.tsx';
import type { MatrixRow } from '../commandRows.ts';
import { describeFlag } from '../FlagNotice.tsx';
import { HolderIcon } from '../HolderLabel.tsx';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { showPerson } from '../state.ts';
import { askFirstOf, type CellSource, cellOf } from './cells.ts';
import { COLUMN_WIDTH, HEADER_HEIGHT, ROW_HEIGHT } from './gridStyle.ts';

export function cellId(row: MatrixRow, holder: NamedHolder): string {
  return `access-${row.key}-${holder.key}`;
}

/** The columns in view are `first` to `last`. */
type Columns = { holders: readonly NamedHolder[]; first: number; last: number };

type Column = { holder: NamedHolder; column: number; edge: string };

function columnsOf({ holders, first, last }: Columns): Column[] {
  return holders.slice(first, last + 1).map((holder, at) => {
    const isLastGroup = holder.kind === 'group' && holders[first + at + 1]?.kind === 'user';
    return { holder, column: first + at, edge: isLastGroup ? 'lastGroup' : '' };
  });
}

/** Stands for the columns that are scrolled out of sight. */
function Skipped({ count }: { count: number }): ReactNode {
  return <div style={{ width: count * COLUMN_WIDTH }} />;
}

export const HeadRow = memo(
  ({ people, flags, ...columns }: Columns & { people: People; flags: ReadonlyMap<number, Flag> }): ReactNode => (
    <div role="row" aria-rowindex={1} className="head">
      <div role="columnheader" aria-colindex={1} className="name note">
        {t('command')}
      </div>
      <div
        role="columnheader"
        aria-colindex={2}
        className="ask note"
        title={`${t('askFirstHint')} ${t('askFirstNow')}`}
      >
        <Hand size={14} />
        {t('askFirst')}
      </div>
      <Skipped count={columns.first} />
      {columnsOf(columns).map(({ holder, column, edge }) => {
        const flag = holder.user && flags.get(holder.id);
        return (
          <div
            key={holder.key}
            role="columnheader"
            aria-colindex={column + 3}
            className={`cell ${edge}`}
            title={[holder.name, holder.note, flag && describeFlag(people, flag)].filter(Boolean).join('\n')}
            onClick={() => showPerson(holder)}
          >
            <span className="title">{holder.name}</span>
            <span className="note">
              <HolderIcon holder={holder} isFlagged={flag !== undefined} />
              <Clipped>{holder.note}</Clipped>
            </span>
          </div>
        );
      })}
    </div>
  ),
);

type RowContext = { source: CellSource; row: MatrixRow; onSelect(rowKey: string, holderKey: string): void };

type CellProps = RowContext & Column & { isActive: boolean };

const GridCell = memo(({ source, row, holder, column, edge, isActive, onSelect }: CellProps): ReactNode => {
  const cell = useMemo(() => cellOf(source, row, holder), [source, row, holder]);
  const total = row.commandIds.length;
  const why = [cell.why, cell.isUnsaved && t('unsaved'), cell.flag && t('flagged')].filter(Boolean).join(' · ');
  return (
    <div
      id={isActive ? cellId(row, holder) : undefined}
      role="gridcell"
      aria-colindex={column + 3}
      aria-label={`${row.name}, ${holder.name}: ${why}`}
      aria-readonly={!cell.toggle}
      title={why}
      className={`cell ${edge} ${isActive ? 'active' : ''} ${cell.isUnsaved ? 'unsaved' : ''}`}
      onClick={() => onSelect(row.key, holder.key)}
    >
      {cell.hasEverything && !cell.own ? (
        <KeyRound size={13} />
      ) : (
        <span
          data-tick={cell.own}
          data-fixed={!cell.toggle}
          className={cell.own || cell.held === 0 ? undefined : `inherited ${cell.held < total ? 'partly' : ''}`}
          onClick={cell.toggle}
        />
      )}
      {cell.flag && <TriangleAlert size={12} className="aside" />}
      {cell.held > 0 && cell.held < total && <span className="aside note">{cell.held}</span>}
    </div>
  );
});

type RowProps = RowContext &
  Columns & {
    index: number;
    isCollapsed: boolean;
    activeHolder: string | undefined;
    onFold(key: string, collapse: boolean): void;
  };

export const GridRow = memo(
  ({ source, row, index, isCollapsed, activeHolder, onSelect, onFold, ...columns }: RowProps): ReactNode => {
    const isNode = row.kind !== 'command';
    const asks = useMemo(() => askFirstOf(source, row), [source, row]);
    const needed = useMemo(
      () => namesOfOperations((!isNode && source.needs.get(row.id)?.operations) || [], source.access.people.operations),
      [source, row, isNode],
    );
    const Chevron = isCollapsed ? ChevronRight : ChevronDown;
    const Icon = row.kind === 'folder' ? Folder : row.unit === null ? BookOpen : Wrench;
    return (
      <div
        role="row"
        aria-rowindex={index + 2}
        aria-level={row.level + 1}
        aria-expanded={isNode ? !isCollapsed : undefined}
        className={isNode ? 'node' : undefined}
        style={{ top: HEADER_HEIGHT + index * ROW_HEIGHT }}
      >
        <div
          role="rowheader"
          aria-colindex={1}
          className="name"
          style={{
            paddingLeft: Math.min(row.level, 8) * 12 + (isNode ? 8 : 16),
            cursor: isNode ? 'pointer' : undefined,
          }}
          title={[isNode ? row.path : row.name, summaryOf(row.descr), needed && t('moduleChecks', { rights: needed })]
            .filter(Boolean)
            .join('\n')}
          onClick={isNode ? () => onFold(row.key, !isCollapsed) : undefined}
        >
          {isNode && <Chevron size={14} />}
          {isNode && <Icon size={14} />}
          <Clipped
            className={isNode || row.unit === null ? undefined : 'command'}
            style={{ flex: 'none', maxWidth: '85%' }}
          >
            {row.name}
          </Clipped>
          {needed && (
            <Clipped className="note" style={{ marginLeft: 'auto' }}>
              + {needed}
            </Clipped>
          )}
        </div>
        <div
          role="gridcell"
          aria-colindex={2}
          aria-label={`${row.name}: ${t('askFirst')}`}
          aria-selected={asks.own === true}
          aria-readonly={!asks.toggle}
          className="ask"
        >
          {row.unit !== null && <span data-tick={asks.own} data-fixed={!asks.toggle} onClick={asks.toggle} />}
        </div>
        <Skipped count={columns.first} />
        {columnsOf(columns).map((column) => (
          <GridCell
            key={column.column}
            {...column}
            source={source}
            row={row}
            isActive={column.holder.key === activeHolder}
            onSelect={onSelect}
          />
        ))}
      </div>
    );
  },
);
