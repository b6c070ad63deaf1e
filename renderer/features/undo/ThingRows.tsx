// biome-ignore-all lint/suspicious/noArrayIndexKey: recorded rows never change, and a table may have no key.
import { Link, styled } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Code } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import type { ChangesSource } from '../../../shared/api/thingHistory.ts';
import type { Conflict } from '../../../shared/writes/changes.ts';
import type { RowView, ThingChanges, ValueChange } from '../../../shared/writes/things.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { t } from './messages.ts';
import { viewQuery } from './queries.ts';
import { columnWord, tableWord } from './shopWords.ts';
import { TenseContext } from './state.ts';
import { excerpt, isBlank, textsOf } from './values.ts';

const MORE_ROWS = 200;
/** The shop fills these in by itself for a new row. */
const BOOKKEEPING = /^(?:pos|tlevel|absindex|file_name|upload_time|upload_ok)$/;

/** Each item has a heading, and its `ThingRows` beside or, in a narrow pane, below it. */
export const ThingList = styled('ul')(({ theme: { vars } }) => ({
  margin: 0,
  padding: 0,
  listStyle: 'none',
  overflowWrap: 'anywhere',
  fontVariantNumeric: 'tabular-nums',
  '& > li': {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    columnGap: 12,
    padding: '4px 0',
    borderTop: `1px solid ${vars.palette.divider}`,
  },
  '& > li > :first-of-type': { flex: '1 1 170px' },
  '& > li > div + div': { flex: '2 1 240px' },
  '& p': { margin: 0, display: 'flex', flexWrap: 'wrap', columnGap: 16 },
  // A date moves to the next line whole.
  '& del, & ins': { display: 'inline-block' },
  '& small': { font: 'inherit', color: vars.palette.text.secondary },
  '& del, & [data-kind=removed]': { color: vars.palette.error.main },
  '& ins, & [data-kind=added]': { color: vars.palette.success.main, textDecoration: 'none', fontWeight: 500 },
}));

export function KindMark({ kind }: Pick<RowView, 'kind'>): ReactNode {
  const tense = useContext(TenseContext);
  return kind !== 'changed' && <span data-kind={kind}>{t(`${tense}kind_${kind}`)}</span>;
}

export function DetailsToggle({ isOn, onToggle }: { isOn: boolean; onToggle(isOn: boolean): void }): ReactNode {
  const sx = isOn ? { color: 'primary.main', bgcolor: 'action.selected' } : undefined;
  return <IconAction icon={Code} label={t('details')} aria-pressed={isOn} onClick={() => onToggle(!isOn)} sx={sx} />;
}

type Detail = { isDetailed: boolean };

function Value({ table, column, before, after, isDetailed }: ValueChange & Detail & { table: string }): ReactNode {
  const versions = [before, after].filter((value) => value !== undefined);
  const [first = '', second] = textsOf(column, versions, isDetailed);
  const cut = (text: string, other?: string): ReactNode => {
    const shown = isDetailed ? text : excerpt(text, other);
    return <span title={shown === text ? undefined : text}>{shown}</span>;
  };
  return (
    <span>
      <small title={column}>{columnWord(column, table)}</small>{' '}
      {second === undefined ? (
        cut(first)
      ) : (
        <>
          <del>{cut(first, second)}</del> → <ins>{cut(second, first)}</ins>
        </>
      )}{' '}
    </span>
  );
}

/** Of an added or a removed row, only what is filled in and is not its name already. */
function tellingValues({ kind, name, values }: RowView): ValueChange[] {
  return values.filter(({ column, isStamp, before, after }) => {
    const value = after ?? before;
    return (
      !isStamp &&
      (kind === 'changed' || !(BOOKKEEPING.test(column) || isBlank(value) || (value?.name ?? value?.text) === name))
    );
  });
}

function Row({ row, isHead, isDetailed }: Detail & { row: RowView; isHead: boolean }): ReactNode {
  const { table, kind, name, key, copies } = row;
  const values = isDetailed ? row.values : tellingValues(row);
  const keyText = (isDetailed || (!name && kind === 'changed')) && Object.values(key).join(', ');
  return (
    <p>
      {!isHead && (
        <span>
          <small title={table}>{tableWord(table)}:</small> {name}{' '}
          {keyText && <small>{t('number', { id: keyText })}</small>} <KindMark kind={kind} />{' '}
        </span>
      )}
      {copies && <span>× {copies}</span>}
      {values.map((value) => (
        <Value key={value.column} {...{ table, isDetailed }} {...value} />
      ))}
      {kind === 'changed' && values.length === 0 && <small>{t('onlyStamps')}</small>}
    </p>
  );
}

function ConflictRow({ conflict: { kind, table, other, values = [] } }: { conflict: Conflict }): ReactNode {
  return (
    <p>
      <span>{t(`conflict_${kind}`, { other: tableWord(other || table) })}</span>
      {values.map(({ column, names, ...texts }) => {
        const versions = (['before', 'after', 'now'] as const).map((at) => ({ text: texts[at], name: names?.[at] }));
        const [before = '', after = '', now = ''] = textsOf(column, versions);
        return (
          <span key={column}>
            <small>
              {columnWord(column, table)}: {t('wasBefore')}
            </small>{' '}
            {excerpt(before, now)}
            <small>, {t('leftByCall')}</small> {excerpt(after, now)}
            <small>, {t('isNow')}</small> <b>{excerpt(now, after)}</b>
          </span>
        );
      })}
    </p>
  );
}

type Props = Detail & {
  thing: ThingChanges;
  /** Where its further rows are read from. */
  source?: ChangesSource;
  /** How many of its rows stand above these. */
  skip?: number;
};

function LaterRows({ thing: { table, id }, source, skip, isDetailed }: Required<Props>): ReactNode {
  const { data, error, refetch } = useQuery(viewQuery({ source, thing: { table, id }, skip, limit: MORE_ROWS }));
  const [thing] = data?.things ?? [];
  return thing ? (
    <ThingRows {...{ thing, source, skip, isDetailed }} />
  ) : (
    <ErrorNotice error={error} onRetry={refetch} />
  );
}

/** What happens to one thing: its own values, the rows that hang on it, and its files. */
export function ThingRows({ thing, source, skip = 0, isDetailed }: Props): ReactNode {
  const [showsMore, setShowsMore] = useState(false);
  const tense = useContext(TenseContext);
  const { rows, conflicts = [] } = thing;
  // An attachment's row has told of its file already, by the name that people know.
  const isTold = ({ kind }: ThingChanges['files'][number]): boolean =>
    rows.some((row) => row.kind === kind && row.table.includes('files_'));
  const files = thing.files.filter((file) => isDetailed || !isTold(file));
  const shown = skip + rows.length;
  const isHead = (row: RowView, at: number): boolean => skip + at === 0 && row.table === thing.table;
  return (
    <div>
      {conflicts.map((conflict, at) => (
        <ConflictRow key={at} conflict={conflict} />
      ))}
      {rows.map((row, at) => (
        <Row key={at} {...{ row, isDetailed }} isHead={isHead(row, at)} />
      ))}
      {files.map(({ path, kind }) => (
        <p key={path}>
          <span title={path}>
            <small>{t('file')}:</small> {isDetailed ? path : path.split('/').at(-1)}{' '}
            <span data-kind={kind}>{t(`${tense}kind_${kind}`)}</span>
          </span>
        </p>
      ))}
      {source &&
        rows.length > 0 &&
        shown < thing.rowCount &&
        (showsMore ? (
          <LaterRows {...{ thing, source, isDetailed }} skip={shown} />
        ) : (
          <Link
            component="button"
            type="button"
            onClick={() => setShowsMore(true)}
            sx={{ font: 'inherit', minHeight: 24 }}
          >
            {t('moreRows', { count: thing.rowCount - shown })}
          </Link>
        ))}
    </div>
  );
}
