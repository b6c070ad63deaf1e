import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { IssuedKey } from '../../../shared/api/keys.ts';
import { useSession } from '../../model/session.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { AgentSetup } from './AgentSetup.tsx';
import { IssueKeyDialog } from './IssueKeyDialog.tsx';
import { KeyList } from './KeyList.tsx';
import { t } from './messages.ts';
import { launcherQuery } from './queries.ts';

export function ConnectScreen(): ReactNode {
  const { actor } = useSession();
  const [who, setWho] = useState({ login: actor.login, key: '' });
  const [isIssuing, setIssuing] = useState(false);
  const installation = useQuery(launcherQuery);
  const issue = (): void => setIssuing(true);
  const takeKey = ({ login, secret }: IssuedKey): void => setWho({ login, key: secret });

  const setup = (
    <Box sx={{ height: '100%', overflow: 'auto', p: 2 }}>
      <ErrorNotice error={installation.error} onRetry={installation.refetch} />
      {installation.isPending && <Loading />}
      {installation.data !== undefined && (
        <AgentSetup installation={installation.data} who={who} onWhoChange={setWho} onIssue={issue} />
      )}
    </Box>
  );
  return (
    <Screen title={t('title')} description={t('description')}>
      <Split
        id="connect"
        direction="horizontal"
        panes={[
          { id: 'setup', min: 480, content: setup },
          { id: 'keys', size: 380, min: 280, content: <KeyList onIssue={issue} /> },
        ]}
      />
      {isIssuing && <IssueKeyDialog login={who.login} onIssued={takeKey} onClose={() => setIssuing(false)} />}
    </Screen>
  );
}
