import { Alert, Box, Button, Stack, TextField, type TextFieldProps, Typography } from '@mui/material';
import { Bot } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { estimateTokens } from '../../../../shared/call/agentView.ts';
import { type AnyRow, findRow, type TableRow } from '../../../../shared/registry/changeSet.ts';
import { discardChanges } from '../../../model/draft/draft.ts';
import { undoInDraft } from '../../../model/draft/keys.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { useRevealedFocus } from '../../../model/draft/reveal.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { editValues } from '../rows/editValues.ts';
import { t as rowText } from '../rows/messages.ts';
import { problemLookup } from '../rows/problems.ts';
import { t } from './messages.ts';

/** The scrolling sheet of one tool, folder or command. */
export function Card({ of, children }: { of?: TableRow; children: ReactNode }): ReactNode {
  const registry = useRegistry();
  const restore = of && !findRow(registry, of.table, of.row.id) && (
    <Button color="inherit" onClick={() => discardChanges(of.table, [of.row])}>
      {rowText('restore')}
    </Button>
  );
  return (
    <Box sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
      <Stack sx={{ p: 2, pt: 1.5, gap: 1.5, maxWidth: 1100 }}>
        {restore && (
          <Alert severity="warning" action={restore}>
            {t('willBeDeleted')}
          </Alert>
        )}
        {children}
      </Stack>
    </Box>
  );
}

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

export function tokensText(text: string): string {
  return t('tokens', { count: estimateTokens(text) });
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
