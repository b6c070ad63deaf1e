import { ButtonBase } from '@mui/material';
import { GripVertical } from 'lucide-react';
import { type ChangeEvent, type FocusEvent, type InputHTMLAttributes, memo, type ReactNode, useRef } from 'react';
import { FIELD_TYPES } from '../../../../shared/registry/fields.ts';
import type { Field } from '../../../../shared/registry/registry.ts';
import type { ValueKey } from '../../../../shared/registry/tables.ts';
import { tokensText, valueLabel } from '../../../model/draft/labels.ts';
import { type Mark, MarkIcon } from '../../../model/draft/MarkIcon.tsx';
import { useRevealedFocus } from '../../../model/draft/reveal.ts';
import { editValues } from '../rows/editValues.ts';
import type { ProblemLookup } from '../rows/problems.ts';
import { useRowDrag } from '../rows/useRowDrag.ts';
import type { RowList } from '../rows/useRowList.tsx';
import { FIELD_KEYS } from './FieldsTable.tsx';
import { t } from './messages.ts';

type CellsProps = {
  field: Field;
  mark: Mark | undefined;
  isReadOnly: boolean;
  /** Tab passes through one row only; the arrows reach the others. */
  tabIndex: 0 | -1;
  /** Joined into one text, so that it compares by value. */
  invalidKeys: string;
};

// Memoised, or a keystroke in one field would draw the inputs of all the others again.
const Cells = memo(function Cells({ field, mark, isReadOnly, tabIndex, invalidKeys }: CellsProps): ReactNode {
  const { id } = field;
  const nameInput = useRef<HTMLInputElement>(null);
  useRevealedFocus('fields', id, nameInput);
  const isFixed = isReadOnly || mark === 'deleted';
  const cell = (key: ValueKey<'fields'>): InputHTMLAttributes<HTMLElement> => ({
    'aria-label': valueLabel(key),
    'aria-invalid': invalidKeys.includes(key),
    tabIndex,
    value: String(field[key]),
    onChange: ({ target }: ChangeEvent<HTMLElement>) =>
      editValues('fields', id, { [key]: (target as HTMLInputElement).value }),
  });
  const code = { type: 'text', readOnly: isFixed, spellCheck: false, autoComplete: 'off' };
  const inputs: Record<ValueKey<'fields'>, ReactNode> = {
    name: <input ref={nameInput} data-mark={mark} title={field.name} {...code} {...cell('name')} />,
    type: (
      <select disabled={isFixed} {...cell('type')}>
        {[...new Set([...FIELD_TYPES, field.type])].map((type) => (
          <option key={type}>{type}</option>
        ))}
      </select>
    ),
    required: (
      <input
        type="checkbox"
        aria-label={valueLabel('required')}
        tabIndex={tabIndex}
        disabled={isFixed}
        checked={field.required}
        onChange={({ target }) => editValues('fields', id, { required: target.checked })}
      />
    ),
    default: <input title={field.default} placeholder={t('noDefault')} {...code} {...cell('default')} />,
    descr: (
      <>
        <textarea rows={1} readOnly={isFixed} placeholder={t('fieldDescriptionHint')} {...cell('descr')} />
        {field.descr !== '' && <small>{tokensText(field.descr)}</small>}
      </>
    ),
  };
  return (
    <>
      {FIELD_KEYS.map((key) => (
        <td key={key} className={key}>
          {inputs[key]}
        </td>
      ))}
      <td className="mark">{mark && <MarkIcon mark={mark} />}</td>
    </>
  );
});

const Grip = memo(function Grip({ name, tabIndex }: { name: string; tabIndex: number }): ReactNode {
  return (
    <ButtonBase component="span" tabIndex={tabIndex} aria-label={t('selectField', { name })}>
      <GripVertical size={14} />
    </ButtonBase>
  );
});

type Props = Omit<CellsProps, 'invalidKeys'> & { list: RowList; problemOf: ProblemLookup };

/** Every cell is its own input, so a click or a Tab is all it takes to edit one. */
export function FieldRow({ list, problemOf, ...cells }: Props): ReactNode {
  const { id, name } = cells.field;
  const row = useRef<HTMLTableRowElement>(null);
  const handle = useRef<HTMLTableCellElement>(null);
  const problem = problemOf(id);
  const onFocus = ({ target }: FocusEvent<HTMLElement>): void => {
    // A click on the handle selects by its own rules, with Shift and Ctrl.
    const isOnHandle = handle.current?.contains(target) && list.activeId !== null;
    if (list.activeId !== id && !isOnHandle) list.onActivate(id);
  };
  return (
    <tr
      ref={row}
      data-field={id}
      data-drop={useRowDrag(list, id, row, handle)}
      aria-selected={list.isSelected(id)}
      onFocus={onFocus}
      onContextMenu={(event) => list.openMenu(event, id)}
    >
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the grid takes the keys for all of its rows */}
      <td ref={handle} className="grip" onClick={(event) => list.press(id, event)}>
        <Grip name={name} tabIndex={cells.tabIndex} />
      </td>
      <Cells {...cells} invalidKeys={FIELD_KEYS.filter((key) => problemOf(id, key)).join()} />
      {problem && (
        <td className="note">
          <span role="alert">{problem}</span>
        </td>
      )}
    </tr>
  );
}
