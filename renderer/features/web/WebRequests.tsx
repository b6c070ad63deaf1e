import { Box, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isListed } from '../../../shared/web/hosts.ts';
import { type WebRequest, wasSent } from '../../../shared/web/requests.ts';
import { useRight } from '../../model/session.ts';
import { notifyError } from '../../platform/notify.tsx';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { formatMs } from '../../ui/calls/format.ts';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { allowedHostsQuery, offerHost } from './queries.ts';

const listStyle = {
  m: 0,
  p: 0,
  listStyle: 'none',
  overflowWrap: 'anywhere',
  '& li': { py: 0.5 },
  '& li + li': { borderTop: 1, borderColor: 'divider' },
};

function factsOf(request: WebRequest): string {
  const { state, status = 0, ms, error, lacks } = request;
  const facts = [
    wasSent(request) && t('sent'),
    t(state, { status, host: lacks?.host ?? '' }),
    error,
    ms !== undefined && formatMs(ms),
  ];
  return facts.filter(Boolean).join(' · ');
}

function colorOf({ state, isSend, status = 0 }: WebRequest): string {
  if (state === 'refused' || state === 'failed' || status >= 400) return 'error.main';
  return isSend && state !== 'kept' ? 'warning.main' : 'text.secondary';
}

export function WebRequests({ requests }: { requests: readonly WebRequest[] }): ReactNode {
  return (
    <Box component="ol" aria-label={t('requests')} sx={listStyle}>
      {requests.map((request, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows, and a request may repeat.
        <li key={at}>
          <Box sx={mono}>
            <b>{request.method}</b> {request.url}
          </Box>
          <Typography variant="caption" sx={{ color: colorOf(request) }}>
            {factsOf(request)}
          </Typography>
          {request.body && <CodeBlock label={t('body')} text={request.body} maxHeight={160} />}
        </li>
      ))}
    </Box>
  );
}

/** The list under its heading. It draws nothing for a call that made no request. */
export function WebSection({ requests }: { requests: readonly WebRequest[] | undefined }): ReactNode {
  return (
    requests && (
      <div>
        <Typography component="h3" variant="subtitle1">
          {t('requests')}
        </Typography>
        <WebRequests requests={requests} />
      </div>
    )
  );
}

/** Offers the owner the host that a call was refused, for as long as it is not allowed. */
export function AllowOffer({ requests }: { requests: readonly Pick<WebRequest, 'lacks'>[] | undefined }): ReactNode {
  const line = requests?.find(({ lacks }) => lacks)?.lacks;
  const mayAllow = useRight('saveRegistry') && line !== undefined;
  const { data } = useQuery({ ...allowedHostsQuery, enabled: mayAllow });
  const lines = data?.filter(({ unit }) => unit === line?.unit);
  if (!mayAllow || !lines || isListed(lines, line.host)) return null;
  return (
    <Button variant="outlined" onClick={() => offerHost(line).catch(notifyError)}>
      {t('offer', line)}
    </Button>
  );
}
