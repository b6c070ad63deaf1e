import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { reasonInWords } from '../../../shared/words/reasons.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { t } from './messages.ts';

const style = {
  typography: 'caption',
  color: 'text.secondary',
  '& summary': { cursor: 'pointer', width: 'fit-content', lineHeight: '24px' },
};

export function AgentsText({ text }: { text: string }): ReactNode {
  return (
    <Box component="details" sx={style}>
      <summary>{t('agentsText')}</summary>
      <span lang="en">{text}</span>
    </Box>
  );
}

/** Why a call ended as it did, for a person. `text` is what its agent was told. */
export function Reason({ verdict, text }: { verdict: Verdict; text: string }): ReactNode {
  const words = reasonInWords(verdict, text, currentLanguage());
  if (!words && !text) return null;
  return (
    <Box sx={{ overflowWrap: 'anywhere' }}>
      {words ?? (verdict === 'done' ? text : `${t('commandSaid')} ${text}`)}
      {words && text && <AgentsText text={text} />}
    </Box>
  );
}
