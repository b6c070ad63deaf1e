import { Alert, type AlertProps, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { common } from '../platform/common.ts';
import { errorText } from '../platform/errorText.ts';

type Props = Pick<AlertProps, 'sx'> & { error: unknown; onRetry?: () => unknown };

/** Shows nothing where there is no error. */
export function ErrorNotice({ error, onRetry, sx }: Props): ReactNode {
  if (!error) return null;
  const retry = onRetry && (
    <Button color="inherit" onClick={() => onRetry()}>
      {common('retry')}
    </Button>
  );
  return (
    <Alert severity="error" action={retry} sx={sx} style={{ flex: 'none', whiteSpace: 'pre-wrap' }}>
      {errorText(error)}
    </Alert>
  );
}
