import { Alert, Stack, Tab, Tabs, TextField, Typography } from '@mui/material';
import { type ComponentType, type ReactNode, useState } from 'react';
import { undoInDraft } from '../../model/draft/keys.ts';
import { tokensText, valueLabel } from '../../model/draft/labels.ts';
import { Loading } from '../../ui/Loading.tsx';
import { lazyView } from '../../ui/lazyView.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { isPlainHtml } from './html.ts';
import { t } from './messages.ts';
import type { RichTextProps } from './RichText.tsx';

const RichText: ComponentType<RichTextProps> = lazyView(
  async () => (await import('./RichText.tsx')).RichText,
  <Loading />,
);

type Props = { body: string; isHtml: boolean; problem: string | undefined; onChange?(body: string): void };

/** An agent reads every character, so a body that the visual editor would show only in part opens as source. */
export function NoteBody({ body, isHtml, problem, onChange }: Props): ReactNode {
  const isPlain = isPlainHtml(body);
  const [view, setView] = useState<'formatted' | 'source'>(isHtml && isPlain ? 'formatted' : 'source');
  const label = valueLabel('body');
  return (
    <Stack sx={{ gap: 1 }}>
      <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
        {isHtml && (
          <Tabs value={view} onChange={(_event, next) => setView(next)}>
            <Tab value="formatted" label={label} />
            <Tab value="source" label="HTML" />
          </Tabs>
        )}
        <Typography variant="caption" sx={{ ml: 'auto', color: 'text.secondary' }}>
          {tokensText(body)}
        </Typography>
      </Stack>
      {view === 'formatted' && !isPlain && <Alert severity="warning">{t('partlyShown')}</Alert>}
      {view === 'formatted' ? (
        <RichText html={body} label={label} onChange={isPlain ? onChange : undefined} />
      ) : (
        <TextField
          multiline
          minRows={6}
          value={body}
          onChange={({ target }) => onChange?.(target.value)}
          onKeyDown={undoInDraft}
          slotProps={{ htmlInput: { 'aria-label': label, readOnly: !onChange, spellCheck: false, style: mono } }}
        />
      )}
      {problem && <Alert severity="error">{problem}</Alert>}
    </Stack>
  );
}
