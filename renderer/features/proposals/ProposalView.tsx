import { Alert, Box, Chip, Stack, Typography } from '@mui/material';
import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { Proposal, Tried } from '../../../shared/api/proposals.ts';
import { isUnchanged } from '../../../shared/writes/changes.ts';
import { VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { ChangesView } from '../undo/ChangesView.tsx';
import { tableWord } from '../undo/shopWords.ts';
import { findingText } from '../units/problems/findingText.ts';
import { t as webText } from '../web/messages.ts';
import { t } from './messages.ts';
import { ProposalDiff } from './ProposalDiff.tsx';

type Tool = Proposal['tools'][number];

function titleOfTool({ change, name }: Tool): string {
  return t(({ added: 'newTool', changed: 'changedTool', removed: 'removedTool' } as const)[change], { name });
}

export function titleOfProposal({ tools: [tool, another] }: Proposal): string {
  return tool && !another ? titleOfTool(tool) : t('severalChanges');
}

function Part({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }): ReactNode {
  return (
    <Stack sx={{ gap: 0.5 }}>
      <Typography component="h3" variant="subtitle1">
        {title}
      </Typography>
      {children}
      {hint && <Typography sx={{ typography: 'caption', color: 'text.secondary' }}>{hint}</Typography>}
    </Stack>
  );
}

function ToolSummary({ tool }: { tool: Tool }): ReactNode {
  return (
    <Part title={titleOfTool(tool)} hint={tool.change === 'removed' ? undefined : t('saysItDoes')}>
      <Typography sx={{ whiteSpace: 'pre-wrap' }}>{tool.descr}</Typography>
      {tool.commands.map(({ name, descr, change, isGranted }) => (
        <Box key={`${name} ${change}`} sx={{ pl: 1.5, borderLeft: 2, borderColor: 'divider' }}>
          <Stack direction="row" sx={{ gap: 1, alignItems: 'center' }}>
            <b>{name}</b>
            {change && tool.change === 'changed' && <Chip label={t(change)} />}
            {isGranted && <Chip label={t('alreadyGranted')} color="warning" variant="outlined" />}
          </Stack>
          {descr}
        </Box>
      ))}
    </Part>
  );
}

function TryResult({ command, params, verdict, message, tables, changes }: Tried): ReactNode {
  const rows = Object.values(tables);
  return (
    <Stack sx={{ gap: 0.5, pl: 1.5, borderLeft: 2, borderColor: 'divider' }}>
      <Stack direction="row" sx={{ gap: 1, alignItems: 'center', flexWrap: 'wrap' }}>
        <b>{command}</b>
        {params !== '{}' && <code>{params}</code>}
        <VerdictMark verdict={verdict} />
      </Stack>
      {message && <div>{message}</div>}
      {rows.length > 0 && <div>{t('returned', { count: sum(rows) })}</div>}
      {!isUnchanged(changes) && <ChangesView changes={changes} />}
    </Stack>
  );
}

/** A change to tools, for an owner who reads no PHP. */
export function ProposalView({ request, proposal }: { request: HeldRequest; proposal: Proposal }): ReactNode {
  const { tools, files, reads, writes, writesOthers, tries, warnings, hosts = [] } = proposal;
  const listed = (words: string[]): string => words.join(', ') || t('noneFound');
  return (
    <>
      {tools.map((tool) => (
        <ToolSummary key={tool.unit} tool={tool} />
      ))}
      {tools.length !== 1 && files.length > 0 && <code>{files.map(({ name }) => name).join(', ')}</code>}
      <Part title={t('touches')} hint={t('touchesHint')}>
        <div>
          <b>{t('reads')}:</b> {listed(reads.map((table) => tableWord(table)))}
        </div>
        <div>
          <b>{t('writes')}:</b>{' '}
          {listed([...writes.map((table) => tableWord(table)), ...(writesOthers ? [t('others')] : [])])}
        </div>
      </Part>
      {hosts.length > 0 && (
        <Part title={webText('reaches')}>
          {hosts.map(({ unit, host, access }) => (
            <div key={`${unit} ${host}`}>
              <b>{host}</b>
              {(tools.length !== 1 || unit !== tools[0]?.unit) && ` (${unit})`}: {webText(`access.${access}`)}
            </div>
          ))}
          {hosts.some(({ access }) => access !== 'none') && <Alert severity="warning">{webText('reachesHint')}</Alert>}
        </Part>
      )}
      <Part title={t('tries')}>
        <Typography color="textSecondary">{t(tries.length === 0 ? 'notTried' : 'onlyRehearsed')}</Typography>
        {tries.map((tried, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the tries never change, and may repeat.
          <TryResult key={at} {...tried} />
        ))}
      </Part>
      {warnings.length > 0 && (
        <Part title={t('warnings')}>
          {[...new Set(warnings.map(findingText))].map((text) => (
            <div key={text}>{text}</div>
          ))}
        </Part>
      )}
      {request.state === 'waiting' && <ProposalDiff request={request} />}
    </>
  );
}
