import { type ReactNode, useState } from 'react';
import { wordingOf } from '../../../shared/util/refusal.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { QuickPick } from '../../ui/QuickPick.tsx';
import { t } from './messages.ts';
import { WHOLE_SHOP } from './thingChoices.ts';
import { useFoundThings } from './useFoundThings.ts';

/** Finds a thing anywhere in the shop. The quick search answers first, while the thorough one reads on. */
export function FindDialog({ start, onClose }: { start: string; onClose(): void }): ReactNode {
  const [text, setText] = useState(start);
  const quick = useFoundThings(text);
  const known = quick.choices?.filter(({ key }) => key !== WHOLE_SHOP);
  const thorough = useFoundThings(known?.length === quick.choices?.length ? '' : text, true);
  const error = quick.error ?? thorough.error;
  const isSearching = quick.isSearching || thorough.isSearching;
  const progress = text.trim() === '' ? t('typeToFind') : isSearching ? t('searching') : undefined;
  return (
    <QuickPick
      label={t('findThingHint')}
      choices={[]}
      search={{
        text,
        onChange: setText,
        found: thorough.choices ?? known,
        status: error ? wordingOf(error)[currentLanguage()] : progress,
      }}
      onClose={onClose}
    />
  );
}
