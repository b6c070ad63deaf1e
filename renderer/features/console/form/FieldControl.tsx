import { OutlinedInput, ToggleButton, ToggleButtonGroup } from '@mui/material';
import type { ReactNode } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import type { FieldType } from '../../../../shared/registry/fields.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { type Entry, splitsAtCommas, typedEntry, typeOf } from './entries.ts';
import { MomentPicker } from './MomentPicker.tsx';
import { t } from './messages.ts';

type Props = {
  field: DeclaredField;
  entry: Entry | undefined;
  noteId: string;
  isInvalid: boolean;
  onChange: (entry: Entry | undefined) => void;
};

const FORMATS: Partial<Record<FieldType['base'], string>> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM',
  datetime: 'YYYY-MM-DD HH:MM',
};

function notSentLabel(field: DeclaredField): string {
  return field.default === '' || field.required ? t('notSent') : t('notSentDefault', { value: field.default });
}

function placeholderOf(field: DeclaredField, type: FieldType): string {
  const listHint = type.list && t(splitsAtCommas(type) ? 'listByCommas' : 'listByLines');
  const hints = [FORMATS[type.base], listHint, type.base === 'jsonl' && t('rowsByLines')];
  return [notSentLabel(field), ...hints].filter(Boolean).join(' · ');
}

function BooleanControl({ field, entry, noteId, onChange }: Props): ReactNode {
  return (
    <ToggleButtonGroup
      exclusive
      aria-label={field.name}
      aria-describedby={noteId}
      value={entry?.text ?? ''}
      onChange={(_event, text: string | null) => onChange(text ? { text } : undefined)}
    >
      <ToggleButton value="">{notSentLabel(field)}</ToggleButton>
      {['true', 'false'].map((text) => (
        <ToggleButton key={text} value={text} sx={mono}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

export function FieldControl(props: Props): ReactNode {
  const { field, entry, noteId, isInvalid, onChange } = props;
  const type = typeOf(field);
  const { base, list } = type;
  const text = entry?.text ?? '';
  // Any other value came from the JSON view, and is shown as it is until it is erased.
  if (base === 'bool' && !list && (!entry || text === 'true' || text === 'false')) return <BooleanControl {...props} />;
  const isMoment = base === 'date' || base === 'time' || base === 'datetime';
  const onText = (typed: string): void => onChange(typedEntry(type, typed));
  return (
    <OutlinedInput
      fullWidth
      size="small"
      multiline={list || base === 'str' || base === 'json' || base === 'jsonl'}
      maxRows={8}
      value={text}
      error={isInvalid}
      placeholder={entry ? t('emptyTextSent') : placeholderOf(field, type)}
      onChange={(event) => onText(event.target.value)}
      endAdornment={
        isMoment && (
          <MomentPicker
            type={base}
            text={text}
            onPick={(picked) => onText(list && text ? `${text}, ${picked}` : picked)}
          />
        )
      }
      slotProps={{
        input: {
          'aria-label': field.name,
          'aria-describedby': noteId,
          'aria-required': field.required,
          spellCheck: false,
          autoComplete: 'off',
        },
      }}
      sx={{ ...(text !== '' && base !== 'str' && mono), '& fieldset': { borderStyle: entry ? 'solid' : 'dashed' } }}
    />
  );
}
