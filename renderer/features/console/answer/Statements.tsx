import { Box, Typography } from '@mui/material';
import { sumBy } from 'es-toolkit';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../../../shared/call/outcome.ts';
import { formatMs } from '../../../ui/calls/format.ts';
import { copy } from '../../../ui/copy.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { t as formText } from '../form/messages.ts';
import { t } from './messages.ts';

const listStyle = {
  m: 0,
  p: 0,
  listStyle: 'none',
  '& li': {
    px: 1.5,
    py: 0.75,
    borderTop: 1,
    borderColor: 'divider',
    contentVisibility: 'auto',
    containIntrinsicHeight: 'auto 64px',
  },
  '& small': { typography: 'caption', color: 'text.secondary' },
  '& pre': { ...mono, m: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
  '& strong': { display: 'block', color: 'error.main', overflowWrap: 'anywhere' },
};

/** SQL is indented to fit the PHP around it, which a narrow pane has no room for. */
function unindented(sql: string): string {
  return sql.trim().replace(/\n[ \t]+/g, '\n  ');
}

export function Statements({ inspection }: { inspection: Inspection }): ReactNode {
  const { statements, statementsLeftOut } = inspection;
  const summary = [
    t('statements', { count: statements.length }),
    formatMs(sumBy(statements, ({ ms }) => ms)),
    statementsLeftOut > 0 && t('moreLeftOut', { count: statementsLeftOut }),
  ];
  return (
    <>
      <Box sx={{ display: 'flex', alignItems: 'center', pl: 1.5, pr: 0.75, minHeight: 30 }}>
        <Typography variant="caption" sx={{ flex: 1, color: 'text.secondary' }}>
          {summary.filter(Boolean).join(' · ')}
        </Typography>
        <IconAction
          icon={Copy}
          label={t('copySql')}
          onClick={() => copy(statements.map(({ sql }) => `${sql.trim()};`).join('\n'))}
        />
      </Box>
      <Box component="ol" sx={listStyle}>
        {statements.map(({ sql, ms, rows, line, error }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the log never changes, and a statement may repeat.
          <li key={index}>
            <small>
              {[formatMs(ms), formText('rowCount', { count: rows }), line > 0 && t('line', { line })]
                .filter(Boolean)
                .join(' · ')}
            </small>
            <pre>{unindented(sql)}</pre>
            {error && <strong>{error}</strong>}
          </li>
        ))}
      </Box>
    </>
  );
}
