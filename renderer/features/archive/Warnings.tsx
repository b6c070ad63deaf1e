import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import type { ArchiveWarning } from '../../../shared/archive/archive.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { t } from './messages.ts';

const NAMED_SUBJECTS = 30;

export function Warnings({ warnings }: { warnings: readonly ArchiveWarning[] }): ReactNode {
  return [...groupBy(warnings, ({ code }) => code)].map(([code, group]) => {
    const names = group.slice(0, NAMED_SUBJECTS).map(({ subject }) => subject);
    if (group.length > names.length) names.push(`+${group.length - names.length}`);
    return (
      <Alert key={code} severity="warning" sx={{ flex: 'none', overflowWrap: 'anywhere' }}>
        {t(`warning.${code}`, { subjects: names.join(', ') })}
      </Alert>
    );
  });
}
