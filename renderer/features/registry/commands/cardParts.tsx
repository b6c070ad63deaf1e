import { Box, Stack, TextField, type TextFieldProps, Typography } from '@mui/material';
import { Bot } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { type AnyRow, findRow, type TableRow } from '../../../../shared/registry/changeSet.ts';
import { undoInDraft } from '../../../model/draft/keys.ts';
import { tokensText } from '../../../model/draft/labels.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { useRevealedFocus } from '../../../model/draft/reveal.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { editValues } from '../rows/editValues.ts';
import { problemLookup } from '../rows/problems.ts';
import { t } from './messages.ts';

export function SectionTitle({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <Stack direction="row" sx={{ minHeight: 30, alignItems: 'center' }}>
      <Typography variant="overline" component="h3" noWrap sx={{ flex: 1, color: 'text.secondary' }}>
        {title}
      </Typography>
      {children}
    </Stack>
  );
}

type ValueProps = Omit<TextFieldProps, 'onChange'> &
  TableRow & {
    name: 'name' | 'descr' | 'unit' | 'key';
    isCode?: boolean;
    list?: string;
    onChange?(value: string): void;
  };

/** One text value of a row, checked while it is typed. */
export function ValueField({ table, row, name, isCode, list, onChange, helperText, ...rest }: ValueProps): ReactNode {
  const registry = useRegistry();
  const readOnly = useReadOnlyReason() !== null || !findRow(registry, table, row.id);
  const problem = problemLookup(registry, table, [row])(row.id, name);
  const input = useRef<HTMLInputElement>(null);
  useRevealedFocus(table, name === 'name' ? row.id : Number.NaN, input);
  return (
    <TextField
      fullWidth
      inputRef={input}
      value={(row as AnyRow)[name]}
      onChange={({ target }) =>
        onChange ? onChange(target.value) : editValues(table, row.id, { [name]: target.value })
      }
      onKeyDown={undoInDraft}
      error={problem !== undefined}
      helperText={problem ?? helperText}
      autoComplete="off"
      slotProps={{ htmlInput: { readOnly, list, spellCheck: !isCode, style: isCode ? mono : undefined } }}
      {...rest}
    />
  );
}

/** `read` is the text that the agent gets, and `shown` stands for it here. */
export type Reading = { when: string; read: string; shown: string };

export function AgentReads({ readings }: { readings: Reading[] }): ReactNode {
  return (
    <Stack
      component="section"
      aria-label={t('agentReads')}
      direction="row"
      sx={{ p: 1.25, gap: 1, borderRadius: 1, bgcolor: 'background.chrome', color: 'text.secondary', fontSize: 12 }}
    >
      <Bot size={16} />
      <Stack sx={{ flex: 1, minWidth: 0, gap: 1 }}>
        {readings.map(({ when, read, shown }) => (
          <div key={when}>
            <Stack direction="row" sx={{ gap: 1, justifyContent: 'space-between' }}>
              {when}
              <span style={{ whiteSpace: 'nowrap' }}>{tokensText(read)}</span>
            </Stack>
            <Box sx={{ color: 'text.primary', overflowWrap: 'anywhere' }}>{shown}</Box>
          </div>
        ))}
      </Stack>
    </Stack>
  );
}
