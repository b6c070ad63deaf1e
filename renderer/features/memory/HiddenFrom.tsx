import { Chip, Stack, Typography } from '@mui/material';
import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { hiddenNames, isHiddenFrom } from '../../../shared/access/hiddenFrom.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { valueLabel } from '../../model/draft/labels.ts';
import { useAccess } from '../../model/people/queries.ts';
import { notify } from '../../platform/notify.tsx';
import { HolderPicker } from '../access/HolderPicker.tsx';
import { holdersOf, type NamedHolder } from '../access/holders.ts';
import { t } from './messages.ts';

type Props = { value: string; problem: string | undefined; onChange?(value: string): void };

/** The store keeps logins and group keys here, and the person sees names. */
export function HiddenFrom({ value, problem, onChange }: Props): ReactNode {
  const { people } = useAccess();
  const holders = holdersOf(people);
  const words = [...new Set(hiddenNames(value))];
  const wordOf = ({ user, id }: NamedHolder): string => user?.login ?? byId(people.groups).get(id)?.skey ?? '';
  const add = (holder: NamedHolder): void => {
    const word = wordOf(holder);
    if (hiddenNames(word)[0] === word) onChange?.([...words, word].join(', '));
    else notify(t(holder.user ? 'needsLogin' : 'needsKey', { name: holder.name }), { tone: 'error' });
  };
  return (
    <Stack role="group" aria-label={valueLabel('hiddenFrom')} sx={{ gap: 0.5 }}>
      <Typography variant="subtitle2" component="h3">
        {valueLabel('hiddenFrom')}
      </Typography>
      <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75, alignItems: 'center' }}>
        {words.map((word) => {
          const name = holders
            .flatMap((holder) => (isHiddenFrom(word, [wordOf(holder)]) ? holder.name : []))
            .join(', ');
          return (
            <Chip
              key={word}
              variant="outlined"
              color={name ? 'default' : 'warning'}
              icon={name ? undefined : <TriangleAlert size={13} />}
              label={name || t('namesNobody', { word })}
              deleteIcon={<X size={13} role="img" aria-label={t('showTo', { name: name || word })} />}
              onDelete={onChange && (() => onChange(words.filter((other) => other !== word).join(', ')))}
            />
          );
        })}
        {onChange && (
          <HolderPicker
            label={t('hideFrom')}
            holders={holders}
            isOffered={(holder) => !isHiddenFrom(value, [wordOf(holder)])}
            onPick={add}
            sx={{ flex: '1 1 240px', maxWidth: 320 }}
          />
        )}
      </Stack>
      <Typography variant="caption" sx={{ color: problem ? 'error.main' : 'text.secondary' }}>
        {problem ?? t('hiddenFromHint')}
      </Typography>
    </Stack>
  );
}
