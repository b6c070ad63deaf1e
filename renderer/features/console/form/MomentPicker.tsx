import { Box } from '@mui/material';
import { Calendar, Clock } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { IconAction } from '../../../ui/IconAction.tsx';
import { t } from './messages.ts';

type Props = { type: 'date' | 'time' | 'datetime'; text: string; onPick: (text: string) => void };

/**
 * The system's picker, beside a text control. A date input alone would not do: it shows the computer's own format,
 * and reads as empty while it is half filled.
 */
export function MomentPicker({ type, text, onPick }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const open = (): void => {
    if (!input.current) return;
    input.current.value = text.replace(' ', 'T');
    input.current.showPicker();
  };
  return (
    <Box sx={{ position: 'relative', display: 'flex', my: -1 }}>
      <IconAction icon={type === 'time' ? Clock : Calendar} label={t('pick')} onClick={open} />
      <Box
        component="input"
        ref={input}
        type={type === 'datetime' ? 'datetime-local' : type}
        onChange={(event) => onPick(event.target.value.replace('T', ' '))}
        sx={{ position: 'absolute', inset: 0, width: 1, visibility: 'hidden' }}
      />
    </Box>
  );
}
