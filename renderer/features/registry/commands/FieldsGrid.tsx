import { Typography } from '@mui/material';
import { Ellipsis, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { findRow } from '../../../../shared/registry/changeSet.ts';
import type { Field } from '../../../../shared/registry/registry.ts';
import { useActions } from '../../../model/actions.ts';
import { undoInDraft } from '../../../model/draft/keys.ts';
import { valueLabel } from '../../../model/draft/labels.ts';
import { t as rowText } from '../../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { addField } from '../rows/addRows.ts';
import { problemLookup } from '../rows/problems.ts';
import { useMarks } from '../rows/useMarks.ts';
import { useRowList } from '../rows/useRowList.tsx';
import { SectionTitle } from './cardParts.tsx';
import { FieldRow } from './FieldRow.tsx';
import { FIELD_KEYS, FieldsTable } from './FieldsTable.tsx';
import { t } from './messages.ts';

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
        <FieldsTable ref={grid} role="grid" aria-label={t('fields')} aria-multiselectable onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <th className="grip" aria-label={t('fieldHandle')} />
              {FIELD_KEYS.map((key) => (
                <th key={key} className={key} title={valueLabel(key)}>
                  {key === 'required' ? t('fieldRequiredShort') : valueLabel(key)}
                </th>
              ))}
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
                tabIndex={index === Math.max(activeIndex, 0) ? 0 : -1}
                problemOf={problemOf}
              />
            ))}
          </tbody>
        </FieldsTable>
      )}
      {list.overlays}
    </div>
  );
}
