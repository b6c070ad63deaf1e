import { Box, Button, Checkbox, FormControlLabel, Stack, Tooltip, Typography } from '@mui/material';
import { type ReactNode, useMemo, useState } from 'react';
import { agentView, estimateTokens, tableFileName } from '../../../shared/agentView.ts';
import { parseExact, writeExact } from '../../../shared/exactJson.ts';
import { formatNumber } from '../../i18n/format.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { copy } from '../../ui/copy.ts';
import type { Answered } from '../history/runs.ts';
import { t } from './messages.ts';

/** The console writes no files, so this stands for the folder on the agent's computer. */
const TABLES_FOLDER = '<work folder>/mcp/<application>/<topic>/tables';
/** Laying out more would hold the window up. */
const SHOWN_CHARACTERS = 20_000;

export function AgentText({ outcome, tripMs }: Answered): ReactNode {
  const [isIndented, setIndented] = useState(false);
  const { text, tokens } = useMemo(() => {
    const placeOf = ({ name }: { name: string }) => ({ file: `${TABLES_FOLDER}/${tableFileName(outcome, name)}` });
    const view = agentView(outcome, { placeOf, tripMs });
    return { text: view, tokens: estimateTokens(view) };
  }, [outcome, tripMs]);
  const isLong = text.length > SHOWN_CHARACTERS;
  const mayIndent = outcome.kind === 'answer' && !isLong;
  return (
    <Stack sx={{ px: 1.5, pb: 1.5 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', minHeight: 30 }}>
        <Tooltip describeChild title={t('costHint')}>
          <Typography variant="caption" sx={{ color: 'text.secondary' }}>
            {t('characters', { count: text.length })} · {t('tokens', { count: tokens })}
          </Typography>
        </Tooltip>
        {isLong && <Button onClick={() => copy(text)}>{t('copyAll')}</Button>}
        {mayIndent && (
          <FormControlLabel
            control={<Checkbox checked={isIndented} onChange={(_event, checked) => setIndented(checked)} />}
            label={<Typography variant="caption">{t('indent')}</Typography>}
            sx={{ mr: 0 }}
          />
        )}
      </Box>
      {isLong && (
        <Typography variant="caption" sx={{ color: 'warning.main', mb: 0.5 }}>
          {t('tooLong', { shown: formatNumber(SHOWN_CHARACTERS) })}
        </Typography>
      )}
      <CodeBlock
        label={t('agentText')}
        text={mayIndent && isIndented ? writeExact(parseExact(text), 2) : text.slice(0, SHOWN_CHARACTERS)}
      />
    </Stack>
  );
}
