import { styled, Typography } from '@mui/material';
import { Ellipsis, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { findRow } from '../../shared/changeSet.ts';
import type { Field } from '../../shared/registry.ts';
import { useReadOnlyReason } from '../draft/readOnly.ts';
import { useRegistry } from '../draft/registry.ts';
import { addField } from '../rows/addRows.ts';
import { markStyles, useMarks } from '../rows/marks.tsx';
import { t as rowText } from '../rows/messages.ts';
import { problemLookup } from '../rows/problems.ts';
import { dropStyles } from '../rows/useRowDrag.ts';
import { useRowList } from '../rows/useRowList.tsx';
import { useActions } from '../shell/actions.ts';
import { mono } from '../theme.ts';
import { IconAction } from '../ui/IconAction.tsx';
import { SectionTitle, undoInDraft } from './Card.tsx';
import { FieldRow } from './FieldRow.tsx';
import { t } from './messages.ts';

const WIDE = '@container (min-width: 720px)';

// A narrow pane gives each field's description a line of its own.
const Grid = styled('table')(({ theme: { vars } }) => ({
  display: 'block',
  containerType: 'inline-size',
  border: `1px solid ${vars.palette.divider}`,
  borderRadius: 6,
  overflow: 'hidden',
  '& thead, & tbody': { display: 'block' },
  '& tr': {
    display: 'grid',
    alignItems: 'start',
    gridTemplate: '"grip name type required default" "mark descr descr descr descr" "gap note note note note"',
    gridTemplateColumns: '22px minmax(0, 3fr) 112px 44px minmax(0, 2fr)',
    [WIDE]: {
      gridTemplate: '"grip name type required default descr mark" "gap note note note note note note"',
      gridTemplateColumns: '22px 150px 120px 44px 90px minmax(0, 1fr) 22px',
    },
    ...dropStyles,
  },
  '& thead tr': { backgroundColor: vars.palette.background.chrome },
  '& th': {
    padding: '4px 6px',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
    textAlign: 'left',
    fontSize: 12,
    fontWeight: 500,
    color: vars.palette.text.secondary,
  },
  '& th.descr': { height: 0, paddingBlock: 0, [WIDE]: { height: 'auto', paddingBlock: 4 } },
  '& tbody tr': { paddingBlock: 2, borderTop: `1px solid ${vars.palette.divider}` },
  '& tr[aria-selected="true"]': { backgroundColor: vars.palette.action.selected },
  '& td': { display: 'flex', alignItems: 'center', minHeight: 24, padding: 0 },
  '& td.descr': { alignItems: 'baseline' },
  '& td.note': { padding: '0 6px', fontSize: 12, color: vars.palette.error.main },
  '& td.grip, & td.mark, & td.required': { justifyContent: 'center' },
  '& :is(input[type="text"], select, textarea)': {
    ...mono,
    width: '100%',
    minWidth: 0,
    padding: '3px 6px',
    border: 0,
    borderRadius: 4,
    background: 'none',
    color: 'inherit',
    textOverflow: 'ellipsis',
    '&:hover': { boxShadow: `inset 0 0 0 1px ${vars.palette.divider}` },
    '&:focus': { backgroundColor: vars.palette.background.paper },
    '&::placeholder': { color: vars.palette.text.secondary, fontStyle: 'italic' },
    '&[aria-invalid="true"]': {
      boxShadow: `inset 0 0 0 1px ${vars.palette.error.main}`,
      outlineColor: vars.palette.error.main,
    },
  },
  '& td.name input': { fontWeight: 600 },
  '& td select': { paddingInline: 2, opacity: 1 },
  '& option': { backgroundColor: vars.palette.background.paper },
  '& td.descr textarea': { font: 'inherit', fontSize: 12, resize: 'none', fieldSizing: 'content', maxHeight: 200 },
  '& input[type="checkbox"]': { accentColor: vars.palette.primary.main },
  '& small': { paddingRight: 6, whiteSpace: 'nowrap', fontSize: 11, color: vars.palette.text.secondary },
  '& .grip > span': {
    display: 'flex',
    padding: '5px 3px',
    borderRadius: 4,
    cursor: 'grab',
    color: vars.palette.text.secondary,
  },
  ...Object.fromEntries(
    ['grip', 'name', 'type', 'required', 'default', 'descr', 'mark', 'note'].map((area) => [
      `& .${area}`,
      { gridArea: area },
    ]),
  ),
  ...markStyles,
}));

function cellOf(grid: HTMLElement | null, fieldId: number | undefined, column: string): HTMLElement | null | undefined {
  return grid?.querySelector<HTMLElement>(`[data-field="${fieldId}"] .${column} > :first-child`);
}

export function FieldsGrid({ commandId, fields }: { commandId: number; fields: readonly Field[] }): ReactNode {
  const registry = useRegistry();
  const isReadOnly = useReadOnlyReason() !== null;
  const markOf = useMarks();
  const problemOf = problemLookup(registry, 'fields', fields);
  const grid = useRef<HTMLTableElement>(null);
  const [activeId, setActiveId] = useState<number | null>(null);
  const ids = fields.map(({ id }) => id);
  const list = useRowList({ table: 'fields', ids, parentId: commandId, activeId, onActivate: setActiveId });
  const adding = {
    label: rowText('newField'),
    icon: Plus,
    disabled: isReadOnly || !findRow(registry, 'commands', commandId),
  };
  useActions([{ id: 'fields.new', ...adding, run: () => addField(commandId) }]);

  // The focus follows the active row's handle, and returns to it when the row that had it is deleted or moved.
  const activeIndex = ids.indexOf(activeId ?? Number.NaN);
  useEffect(() => {
    const focused = document.activeElement;
    if (activeIndex >= 0 && (focused === document.body || focused?.closest('.grip')))
      cellOf(grid.current, activeId ?? undefined, 'grip')?.focus();
  }, [activeId, activeIndex]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    const column = target.closest('td')?.className ?? 'grip';
    const focus = (index: number, wanted: string): void => {
      event.preventDefault();
      cellOf(grid.current, ids[index], wanted)?.focus();
    };
    const step = ({ ArrowUp: -1, ArrowDown: 1, Enter: 1 } as Record<string, number | undefined>)[event.key];
    undoInDraft(event);
    if (column === 'grip' && ['Enter', 'F2', 'ArrowRight'].includes(event.key)) focus(activeIndex, 'name');
    else if (column === 'grip') list.onKeyDown(event);
    else if (event.key === 'Escape') focus(activeIndex, 'grip');
    else if (step && target.matches('input')) {
      if (event.altKey) list.onKeyDown(event);
      else focus(activeIndex + step, column);
    }
  };

  return (
    <div>
      <SectionTitle title={t('fields')}>
        <IconAction {...adding} onClick={() => addField(commandId)} />
        <IconAction icon={Ellipsis} label={t('fieldActions')} disabled={isReadOnly} onClick={list.openMenu} />
      </SectionTitle>
      {fields.length === 0 ? (
        <Typography sx={{ color: 'text.secondary' }}>{t('noFields')}</Typography>
      ) : (
        <Grid ref={grid} role="grid" aria-label={t('fields')} aria-multiselectable onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <th className="grip" aria-label={t('fieldHandle')} />
              <th className="name">{t('fieldName')}</th>
              <th className="type">{t('fieldType')}</th>
              <th className="required" title={t('fieldRequired')}>
                {t('fieldRequiredShort')}
              </th>
              <th className="default">{t('fieldDefault')}</th>
              <th className="descr">{t('fieldDescription')}</th>
            </tr>
          </thead>
          <tbody>
            {fields.map((field, index) => (
              <FieldRow
                key={field.id}
                list={list}
                field={field}
                mark={markOf('fields', field.id)}
                isReadOnly={isReadOnly}
                isTabStop={index === Math.max(activeIndex, 0)}
                problemOf={problemOf}
              />
            ))}
          </tbody>
        </Grid>
      )}
      {list.overlays}
    </div>
  );
}
