import { Box, Button, CircularProgress } from '@mui/material';
import { FlaskConical, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../../model/actions.ts';
import { common } from '../../../platform/common.ts';
import { shortcutLabel } from '../../../ui/Kbd.tsx';
import { t } from '../messages.ts';
import { useExchanges } from '../runs.ts';

export const REHEARSE_KEYS = '$mod+Enter';
const RUN_KEYS = '$mod+Shift+Enter';

type Props = {
  command: string;
  mayCall: boolean;
  /** There is nothing to rehearse, so one button runs it. */
  onlyReads?: boolean;
  onCall: (rehearse: boolean) => void;
  children: ReactNode;
};

export function CallButtons({ command, mayCall, onlyReads, onCall, children }: Props): ReactNode {
  const cancel = useExchanges((state) => state.cancel);
  const isIdle = mayCall && !cancel;
  const first = onlyReads
    ? { label: t('run'), hint: t('run'), icon: <Play /> }
    : { label: t('rehearse'), hint: t('rehearseHint'), icon: <FlaskConical /> };
  useActions([
    {
      id: 'console.rehearse',
      label: t('rehearseCommand', { command }),
      icon: FlaskConical,
      shortcut: REHEARSE_KEYS,
      disabled: !isIdle,
      run: () => onCall(true),
    },
    {
      id: 'console.run',
      label: t('runCommand', { command }),
      icon: Play,
      shortcut: RUN_KEYS,
      disabled: !isIdle,
      run: () => onCall(false),
    },
    { id: 'console.cancel', label: t('cancelCall'), icon: Square, disabled: !cancel, run: () => cancel?.() },
  ]);

  return (
    <Box
      sx={{
        display: 'flex',
        containerType: 'inline-size',
        '& .MuiButton-startIcon': { '@container (max-width: 330px)': { display: 'none' } },
        '& .MuiButton-root': { '@container (max-width: 280px)': { px: 0.75 } },
        alignItems: 'center',
        gap: 0.75,
        px: 1.5,
        py: 0.75,
        borderTop: 1,
        borderColor: 'divider',
      }}
    >
      {/* One button, so that the focus stays on it from the call to its cancelling. A double click does not cancel. */}
      <Button
        variant="contained"
        // The system's hint goes at a click, and so does not cover what the form then says.
        title={cancel ? undefined : `${first.hint} (${shortcutLabel(REHEARSE_KEYS)})`}
        startIcon={cancel ? <CircularProgress disableShrink size={14} color="inherit" aria-hidden /> : first.icon}
        onClick={(event) => (cancel ? event.detail < 2 && cancel() : onCall(true))}
        sx={{ minWidth: 82 }}
      >
        {cancel ? common('cancel') : first.label}
      </Button>
      {!onlyReads && (
        <Button
          variant="outlined"
          color="warning"
          startIcon={<Play />}
          disabled={!isIdle}
          onClick={() => onCall(false)}
          sx={{ mr: 'auto' }}
        >
          {t('runAsks')}
        </Button>
      )}
      {children}
    </Box>
  );
}
