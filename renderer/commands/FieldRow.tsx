import { ButtonBase } from '@mui/material';
import { GripVertical } from 'lucide-react';
import { type ChangeEvent, type InputHTMLAttributes, type ReactNode, useRef } from 'react';
import { FIELD_TYPES } from '../../shared/fields.ts';
import type { Field } from '../../shared/registry.ts';
import { editValues } from '../rows/editValues.ts';
import { type Mark, MarkIcon } from '../rows/marks.tsx';
import type { ProblemLookup } from '../rows/problems.ts';
import { useRevealedFocus } from '../rows/reveal.ts';
import { useRowDrag } from '../rows/useRowDrag.ts';
import type { RowList } from '../rows/useRowList.tsx';
import { tokensText } from './Card.tsx';
import { t } from './messages.ts';

type Props = {
  list: RowList;
  field: Field;
  mark: Mark | undefined;
  isReadOnly: boolean;
  /** Tab passes through one row only; the arrows reach the others. */
  isTabStop: boolean;
  problemOf: ProblemLookup;
};

type TextKey = 'name' | 'type' | 'default' | 'descr';

/** Every cell is its own input, so a click or a Tab is all it takes to edit one. */
export function FieldRow({ list, field, mark, isReadOnly, isTabStop, problemOf }: Props): ReactNode {
  const { id } = field;
  const row = useRef<HTMLTableRowElement>(null);
  const handle = useRef<HTMLSpanElement>(null);
  const nameInput = useRef<HTMLInputElement>(null);
  useRevealedFocus('fields', id, nameInput);
  const isFixed = isReadOnly || mark === 'deleted';
  const tabIndex = isTabStop ? 0 : -1;
  const problem = problemOf(id);
  const activate = (): void => {
    if (list.activeId !== id) list.onActivate(id);
  };
  const cell = (key: TextKey, label: string): InputHTMLAttributes<HTMLElement> => ({
    'aria-label': label,
    'aria-invalid': problemOf(id, key) !== undefined,
    tabIndex,
    value: field[key],
    onFocus: activate,
    onChange: ({ target }: ChangeEvent<HTMLElement>) =>
      editValues('fields', id, { [key]: (target as HTMLInputElement).value }),
  });
  const code = { type: 'text', readOnly: isFixed, spellCheck: false, autoComplete: 'off' };
  return (
    <tr
      ref={row}
      data-field={id}
      data-drop={useRowDrag(list, id, row, handle)}
      aria-selected={list.isSelected(id)}
      onContextMenu={(event) => list.openMenu(event, id)}
    >
      <td className="grip">
        <ButtonBase
          ref={handle}
          component="span"
          tabIndex={tabIndex}
          aria-label={t('selectField', { name: field.name })}
          onClick={(event) => list.press(id, event)}
          onFocusVisible={() => list.activeId === null && activate()}
        >
          <GripVertical size={14} />
        </ButtonBase>
      </td>
      <td className="name">
        <input ref={nameInput} data-mark={mark} {...code} {...cell('name', t('fieldName'))} />
      </td>
      <td className="type">
        <select disabled={isFixed} {...cell('type', t('fieldType'))}>
          {[...new Set([...FIELD_TYPES, field.type])].map((type) => (
            <option key={type}>{type}</option>
          ))}
        </select>
      </td>
      <td className="required">
        <input
          type="checkbox"
          aria-label={t('fieldRequired')}
          tabIndex={tabIndex}
          disabled={isFixed}
          checked={field.required}
          onFocus={activate}
          onChange={({ target }) => editValues('fields', id, { required: target.checked })}
        />
      </td>
      <td className="default">
        <input {...code} {...cell('default', t('fieldDefault'))} />
      </td>
      <td className="descr">
        <textarea
          rows={1}
          readOnly={isFixed}
          placeholder={t('fieldDescriptionHint')}
          {...cell('descr', t('fieldDescription'))}
        />
        {field.descr !== '' && <small>{tokensText(field.descr)}</small>}
      </td>
      <td className="mark">{mark && <MarkIcon mark={mark} />}</td>
      {problem && (
        <td className="note">
          <span role="alert">{problem}</span>
        </td>
      )}
    </tr>
  );
}
