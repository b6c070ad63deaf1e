import { Checkbox, Stack, useTheme } from '@mui/material';
import { SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Difference } from '../../../shared/archive/archive.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { common } from '../../platform/common.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Tick } from '../../ui/theme/Tick.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { matcherOf } from '../access/holders.ts';
import { t } from './messages.ts';
import { ofSource, setTicked, useComparison } from './state.ts';

/** A module's heading, which stands for all of its differences, or one difference. */
type Row = { key: string; heading?: string; differences: Difference[] };

const TONES = { add: 'success', remove: 'error', change: 'warning' } as const;

function sideOf({ change }: Difference): string {
  return change === 'add' ? ofSource('change.add') : t(`change.${change}`);
}

export function nameOf({ kind, unit, file, command, field, path }: Difference): string {
  const place = kind === 'tool' ? unit : path;
  return file ?? ([command, field].filter(Boolean).join(' · ') || place || t('catalog'));
}

function rowsOf(differences: readonly Difference[]): Row[] {
  return [...groupBy(differences, ({ unit }) => unit.toLowerCase())].flatMap(([unit, group]) => [
    { key: unit, heading: unit ? group[0]?.path || unit : t('catalog'), differences: group },
    ...group.map((one) => ({ key: one.id, differences: [one] })),
  ]);
}

type Props = {
  differences: Difference[];
  shownId: string;
  onShow(id: string): void;
  mayTick(one: Difference): boolean;
};

export function DifferenceList({ differences, shownId, onShow, mayTick }: Props): ReactNode {
  const { palette } = useTheme().vars;
  const ticked = useComparison((state) => state.ticked);
  const [search, setSearch] = useState('');
  const [activeKey, setActiveKey] = useState(shownId);
  const found = useMemo(() => {
    const matches = matcherOf(search);
    return differences.filter((one) => matches(`${one.unit} ${one.path} ${nameOf(one)} ${sideOf(one)}`.toLowerCase()));
  }, [differences, search]);
  const rows = useMemo(() => rowsOf(found), [found]);

  const idsOf = (some: readonly Difference[]): string[] => some.filter(mayTick).map(({ id }) => id);
  const stateOf = (some: readonly Difference[]): boolean | 'mixed' => {
    const ids = idsOf(some);
    return ids.some((id) => ticked.has(id)) && (ids.every((id) => ticked.has(id)) || 'mixed');
  };
  const toggle = (some: readonly Difference[]): void => setTicked(idsOf(some), stateOf(some) !== true);
  const activate = ({ key, differences: [first] }: Row): void => {
    setActiveKey(key);
    if (first) onShow(first.id);
  };
  const drawRow = ({ heading, differences: some }: Row): ReactNode => {
    const one = some[0] as Difference;
    const tick = <Tick checked={stateOf(some)} onClick={some.some(mayTick) ? () => toggle(some) : undefined} />;
    if (heading !== undefined)
      return (
        <>
          {tick}
          <Clipped title={heading} style={{ fontWeight: 600 }}>
            {heading}
          </Clipped>
        </>
      );
    return (
      <>
        <span style={{ flex: '0 0 8px' }} />
        {tick}
        <span style={{ minWidth: 62, fontSize: 12, color: palette.text.secondary }}>{t(`kind.${one.kind}`)}</span>{' '}
        <Clipped title={nameOf(one)} style={one.file || one.command || one.kind === 'tool' ? mono : undefined}>
          {nameOf(one)}
        </Clipped>{' '}
        <span style={{ marginLeft: 'auto', fontSize: 12, color: palette[TONES[one.change]].main }}>{sideOf(one)}</span>
      </>
    );
  };
  const all = stateOf(found);
  return (
    <>
      <Stack direction="row" sx={{ p: 1, gap: 0.5, alignItems: 'center' }}>
        <Checkbox
          size="small"
          checked={all === true}
          indeterminate={all === 'mixed'}
          disabled={!found.some(mayTick)}
          onChange={() => toggle(found)}
          slotProps={{ input: { 'aria-label': t('tickAll'), title: t('tickAll') } }}
          sx={{ p: 0.375 }}
        />
        <SearchField label={t('find')} value={search} onChange={setSearch} fullWidth />
      </Stack>
      {rows.length === 0 ? (
        <EmptyState icon={SearchX} title={common('noMatch')} />
      ) : (
        <VirtualList
          label={t('differences')}
          items={rows}
          active={rows.findIndex(({ key }) => key === activeKey)}
          onActivate={activate}
          isChecked={(row) => stateOf(row.differences) === true}
          onToggle={(row) => toggle(row.differences)}
        >
          {drawRow}
        </VirtualList>
      )}
    </>
  );
}
