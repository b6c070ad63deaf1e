// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a text have only their places.
import { Box, Stack, Tooltip, Typography } from '@mui/material';
import { Copy, IndentIncrease } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { agentView, estimateTokens, type TablePlace, tableFileName } from '../../../../shared/call/agentView.ts';
import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { indentJson } from '../../../../shared/util/exactJson.ts';
import { common } from '../../../platform/common.ts';
import { formatNumber } from '../../../platform/format.ts';
import { copy } from '../../../ui/copy.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import type { Answered } from '../runs.ts';
import { useConsole } from '../state.ts';
import { t } from './messages.ts';

/** The console writes no files, so this stands for the folder on the agent's computer. */
const TABLES_FOLDER = '<work folder>/mcp/<application>/<topic>/tables';
/** Laying out more would hold the window up. */
const SHOWN_CHARACTERS = 10_000;

/** The same characters, with the keys set off, and with lines that end between values rather than inside a word. */
function highlighted(json: string): ReactNode[] {
  const parts = json.split(/("[^"\\]*(?:\\.[^"\\]*)*")/);
  return parts.flatMap((part, at) => {
    if (at % 2 === 1 && parts[at + 1]?.startsWith(':')) return <var key={at}>{part}</var>;
    return part
      .split(/([,/])/)
      .flatMap((piece, inner) => (inner % 2 ? [piece, <wbr key={`${at} ${inner}`} />] : piece));
  });
}

export function AgentText({ outcome, tripMs }: Answered): ReactNode {
  const isIndented = useConsole((state) => state.indentsAnswer);
  const { text, tokens } = useMemo(() => {
    const placeOf = ({ name }: AnswerTable): TablePlace => ({
      file: `${TABLES_FOLDER}/${tableFileName(outcome, name)}`,
      call: '<call>',
    });
    const view = agentView(outcome, { placeOf, tripMs });
    return { text: view, tokens: estimateTokens(view) };
  }, [outcome, tripMs]);
  const isLong = text.length > SHOWN_CHARACTERS;
  const isJson = outcome.kind === 'answer';
  const shown = isIndented && isJson && !isLong ? indentJson(text) : text.slice(0, SHOWN_CHARACTERS);
  return (
    <Stack sx={{ pl: 1.5, pr: 0.75, pb: 1.5 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, minHeight: 32 }}>
        <Tooltip describeChild title={t('costHint')}>
          <Typography variant="caption" sx={{ color: 'text.secondary', mr: 'auto' }}>
            {t('characters', { count: text.length })} · {t('tokens', { count: tokens })}
          </Typography>
        </Tooltip>
        {isJson && !isLong && (
          <IconAction
            icon={IndentIncrease}
            label={t('indent')}
            aria-pressed={isIndented}
            color={isIndented ? 'primary' : 'default'}
            onClick={() => useConsole.setState({ indentsAnswer: !isIndented })}
          />
        )}
        <IconAction icon={Copy} label={common('copy')} onClick={() => copy(text)} />
      </Box>
      {isLong && (
        <Typography variant="caption" sx={{ color: 'warning.main', mb: 0.5 }}>
          {t('tooLong', { shown: formatNumber(SHOWN_CHARACTERS) })}
        </Typography>
      )}
      <Box
        component="pre"
        role="region"
        aria-label={t('agentText')}
        sx={{
          ...mono,
          m: 0,
          whiteSpace: 'pre-wrap',
          overflowWrap: 'anywhere',
          '& var': { color: 'primary.main', fontStyle: 'normal' },
        }}
      >
        {isJson ? highlighted(shown) : shown}
      </Box>
    </Stack>
  );
}
