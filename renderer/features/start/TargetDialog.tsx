import { Alert, Box, Button, Checkbox, FormControlLabel, Typography } from '@mui/material';
import { useMutation, useSuspenseQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import type { ConnectionReport, Target } from '../../../shared/api/host.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { hostStateQuery, openStore, testTarget } from '../../model/hostState.ts';
import { errorText } from '../../platform/errorText.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { SshSteps } from './SshSteps.tsx';

export type TargetFormProps<Kind> = { initial: Target & { kind: Kind }; error?: Error; onClose(): void };

type Props = {
  title: string;
  /** Null while the form is incomplete. */
  target: Target | null;
  hasSecret: boolean;
  /** Why the store could not be opened before the form was shown. */
  error?: Error;
  onClose(): void;
  children: ReactNode;
};

/** `fingerprint` is the key of a new SSH host that the person has chosen to trust. */
type Attempt = { target: Target; isTest: boolean; fingerprint?: string };

function inWords({ name, login, toolCount, isReadOnly }: ConnectionReport): string {
  const tools = toolCount !== null && t('toolCount', { count: toolCount });
  return [t('connected', { name, login }), tools, isReadOnly && t('readOnly')].filter(Boolean).join(' ');
}

/** What the forms of all ways in share: testing, opening, and the answer to either. */
export function TargetDialog({ title, target, hasSecret, error, onClose, children }: Props): ReactNode {
  const { canKeepSecrets } = useSuspenseQuery(hostStateQuery).data;
  const [keepSecret, setKeepSecret] = useState(true);
  const [closing] = useState(() => new AbortController());
  const close = (): void => {
    closing.abort();
    onClose();
  };
  const attempt = useMutation({
    mutationFn: async ({ target: typed, isTest, fingerprint }: Attempt) => {
      const target = typed.kind === 'ssh' ? { ...typed, fingerprint } : typed;
      return isTest ? testTarget(target, closing.signal) : openStore({ target, keepSecret }, closing.signal);
    },
    meta: { showsError: true },
  });
  const start = (isTest: boolean, fingerprint?: string): void => {
    if (target && !attempt.isPending) attempt.mutate({ target, isTest, fingerprint });
  };
  const isTesting = attempt.isPending && attempt.variables.isTest;
  const isOpening = (attempt.isPending || attempt.isSuccess) && !attempt.variables.isTest;
  const report = isEqual(attempt.variables?.target, target) && attempt.data;
  const testButton = (
    <Button
      variant="outlined"
      disabled={!target || isOpening}
      loading={isTesting}
      onClick={() => start(true)}
      sx={{ mr: 'auto' }}
    >
      {t('test')}
    </Button>
  );
  const failure = attempt.isIdle ? error : attempt.error;
  const fingerprint = failure instanceof Refusal ? failure.subject : undefined;
  const trust = (
    <Button
      color="inherit"
      sx={{ flex: 'none' }}
      disabled={!target}
      onClick={() => start(attempt.variables?.isTest ?? false, fingerprint)}
    >
      {t('trust')}
    </Button>
  );
  const outcome = (
    <>
      <SshSteps />
      {report && <Alert severity="success">{inWords(report)}</Alert>}
      {fingerprint ? (
        <Alert severity="warning" action={trust}>
          {errorText(failure)}
          <Box sx={{ ...mono, mt: 0.5 }}>{fingerprint}</Box>
        </Alert>
      ) : (
        <ErrorNotice error={failure} />
      )}
    </>
  );
  return (
    <FormDialog
      title={title}
      actions={testButton}
      submit={{ children: t('open'), disabled: !target, loading: isOpening }}
      outcome={outcome}
      onSubmit={() => start(false)}
      onClose={close}
    >
      {children}
      {hasSecret && canKeepSecrets && (
        <FormControlLabel
          label={t('keepSecret')}
          control={<Checkbox checked={keepSecret} onChange={(_event, checked) => setKeepSecret(checked)} />}
        />
      )}
      {hasSecret && !canKeepSecrets && (
        <Typography variant="caption" color="textSecondary">
          {t('secretNotKept')}
        </Typography>
      )}
    </FormDialog>
  );
}
