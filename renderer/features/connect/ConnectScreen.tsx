import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useSession } from '../../model/session.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { Screen } from '../../ui/Screen.tsx';
import { Split } from '../../ui/Split.tsx';
import { AgentSetup } from './AgentSetup.tsx';
import { useEmployees } from './EmployeePicker.tsx';
import { IssueKeyDialog } from './IssueKeyDialog.tsx';
import { KeyList } from './KeyList.tsx';
import { t } from './messages.ts';
import { launcherQuery } from './queries.ts';
import { useSetup } from './state.ts';

export function ConnectScreen(): ReactNode {
  const { actor } = useSession();
  const userId = useSetup((state) => state.userId);
  const employees = useEmployees();
  const employee = employees && (employees.find(({ id }) => id === userId) ?? actor);
  const [key, setKey] = useState('');
  const [isIssuing, setIssuing] = useState(false);
  const installation = useQuery(launcherQuery);
  const issue = (): void => setIssuing(true);
  const takeKey = (id: number, secret: string): void => {
    useSetup.setState({ userId: id });
    setKey(secret);
  };

  const setup = (
    <Box sx={{ height: '100%', overflow: 'auto', p: 2 }}>
      <ErrorNotice error={installation.error} onRetry={installation.refetch} />
      {(installation.isPending || !employee) && <Loading />}
      {installation.data !== undefined && employee && (
        <AgentSetup
          installation={installation.data}
          employee={employee}
          agentKey={key}
          onKeyChange={setKey}
          onIssue={issue}
        />
      )}
    </Box>
  );
  return (
    <Screen title={t('title')} description={t('description')}>
      <Split
        id="connect"
        panes={[
          { id: 'setup', min: 480, content: setup },
          { id: 'keys', size: 320, min: 280, content: <KeyList onIssue={issue} /> },
        ]}
      />
      {isIssuing && employee && (
        <IssueKeyDialog employee={employee} onAgentKey={takeKey} onClose={() => setIssuing(false)} />
      )}
    </Screen>
  );
}
