import { Button, FormControlLabel, Stack, Switch, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Hand } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { SQL_EXECUTE } from '../../../../shared/api/queries.ts';
import { summaryOf } from '../../../../shared/call/agentView.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useSavedRegistry } from '../../../model/draft/registry.ts';
import { guardsQuery } from '../../../model/people/guards.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { catalogRows } from '../commandRows.ts';
import { t } from '../messages.ts';
import { setAskFirst, setGuards, useAskFirst } from '../queries.ts';
import { CommandChecklist } from './CommandChecklist.tsx';
import { DeletingDialog } from './DeletingDialog.tsx';
import { RowLimit } from './RowLimit.tsx';

function Heading({ title, hint }: { title: string; hint: string }): ReactNode {
  return (
    <div>
      <Typography variant="subtitle2" component="h2">
        {title}
      </Typography>
      <Typography sx={{ color: 'text.secondary' }}>{hint}</Typography>
    </div>
  );
}

function SqlSwitch({ asks, isReadOnly }: { asks: boolean; isReadOnly: boolean }): ReactNode {
  const toggle = (): Promise<void> =>
    setGuards({ [asks ? 'noAsk' : 'ask']: [SQL_EXECUTE] }, t(asks ? 'sqlNoLongerAsks' : 'sqlNowAsks'));
  return (
    <Stack sx={{ mt: 1, alignItems: 'flex-start' }}>
      <FormControlLabel
        label={t('sqlAsksFirst')}
        disabled={isReadOnly}
        control={<Switch checked={asks} onChange={toggle} />}
        slotProps={{ typography: { variant: 'subtitle2' } }}
        sx={{ ml: -0.5, gap: 0.5 }}
      />
      <Typography sx={{ color: 'text.secondary' }}>{t('sqlAsksFirstHint')}</Typography>
    </Stack>
  );
}

export function GuardsTab(): ReactNode {
  const { data: guards, error, refetch } = useQuery(guardsQuery);
  const marked = useAskFirst();
  const registry = useSavedRegistry();
  const readOnlyReason = useReadOnlyReason();
  const [isMarking, setMarking] = useState(false);
  // An unticked row stays, or the next click would unmark its neighbour.
  const [unticked, setUnticked] = useState<number[]>([]);
  const commands = useMemo(() => catalogRows(registry).filter(({ kind }) => kind === 'command'), [registry]);
  if (!guards) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;
  const listed = commands.filter(({ id }) => marked.has(id) || unticked.includes(id));
  const toggle = ({ id }: { id: number }): void => {
    setUnticked([...unticked, id]);
    void setAskFirst([id], !marked.has(id));
  };
  return (
    <Stack sx={{ flex: 1, minHeight: 0, maxWidth: 960, p: 2, gap: 1.25, overflow: 'auto' }}>
      <Typography>{readOnlyReason ?? t('guardsHint')}</Typography>
      <Heading title={t('rowLimit')} hint={t('rowLimitHint')} />
      <RowLimit key={guards.maxRows} saved={guards.maxRows} isReadOnly={readOnlyReason !== null} />
      <SqlSwitch asks={guards.asksForSql} isReadOnly={readOnlyReason !== null} />
      <Stack direction="row" sx={{ mt: 1, gap: 2, alignItems: 'flex-end', justifyContent: 'space-between' }}>
        <Heading title={t('askFirst')} hint={t(listed.length > 0 ? 'askFirstHint' : 'noneAskFirst')} />
        <Button
          variant="outlined"
          startIcon={<Hand />}
          disabled={readOnlyReason !== null}
          onClick={() => setMarking(true)}
          sx={{ flex: 'none' }}
        >
          {t('markDeleting')}
        </Button>
      </Stack>
      {listed.length > 0 && (
        <CommandChecklist
          label={t('askFirst')}
          commands={listed}
          isChecked={({ id }) => marked.has(id)}
          onToggle={readOnlyReason ? undefined : toggle}
          noteOf={({ descr }) => summaryOf(descr)}
        />
      )}
      {isMarking && (
        <DeletingDialog unmarked={commands.filter(({ id }) => !marked.has(id))} onClose={() => setMarking(false)} />
      )}
    </Stack>
  );
}
