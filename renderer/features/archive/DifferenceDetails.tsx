import { Box, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Difference, Property, Sides } from '../../../shared/archive/archive.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { valueLabel } from '../../model/draft/labels.ts';
import { common } from '../../platform/common.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { DiffView } from '../../ui/monaco/DiffView.tsx';
import { nameOf } from './DifferenceList.tsx';
import { t } from './messages.ts';
import { ofSource } from './state.ts';

function shownValue(property: Property, value: string | null): string {
  if (TABLES.fields.values[property]?.kind === 'flag' && value) return common(value === 'true' ? 'yes' : 'no');
  return value || '—';
}

function Values({ values }: Pick<Difference, 'values'>): ReactNode {
  return (
    <Box tabIndex={0} role="region" aria-label={t('differences')} sx={{ minHeight: 0, overflow: 'auto' }}>
      <Table
        size="small"
        sx={{
          tableLayout: 'fixed',
          '& td, & th': { px: 2, verticalAlign: 'top', whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
        }}
      >
        <TableHead>
          <TableRow>
            <TableCell component="td" sx={{ width: 140 }} />
            <TableCell>{t('inStore')}</TableCell>
            <TableCell>{ofSource('inArchive')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {values.map(({ property, store, archive }) => (
            <TableRow key={property}>
              <TableCell component="th" scope="row" sx={{ color: 'text.secondary' }}>
                {valueLabel(property)}
              </TableCell>
              <TableCell>{shownValue(property, store)}</TableCell>
              <TableCell>{shownValue(property, archive)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Box>
  );
}

type TextsProps = { texts: Sides; label: string; language: 'php' | 'json' | 'plaintext' };

function Texts({ texts, label, language }: TextsProps): ReactNode {
  return (
    <Stack sx={{ flex: 1, minHeight: 200 }}>
      <Typography variant="caption" sx={{ px: 2, py: 0.5, color: 'text.secondary' }}>
        {label}: {ofSource('diffHint')}
      </Typography>
      <Box sx={{ flex: 1, minHeight: 0 }}>
        <DiffView before={texts.store ?? ''} after={texts.archive ?? ''} language={language} label={label} />
      </Box>
    </Stack>
  );
}

export function DifferenceDetails({ difference }: { difference: Difference }): ReactNode {
  const { kind, change, path, command, file, values, texts, grants } = difference;
  // A changed word in a long description is found only in a diff.
  const long =
    change === 'change' ? values.find(({ property }) => property === 'descr' || property === 'order') : undefined;
  const short = values.filter((value) => value !== long);
  return (
    <>
      <Box sx={{ px: 2, py: 1, borderBottom: 1, borderColor: 'divider' }}>
        <Typography variant="subtitle2" component="h3" sx={{ overflowWrap: 'anywhere' }}>
          {t(`kind.${kind}`)}: {[command && path, nameOf(difference)].filter(Boolean).join(' · ')}
        </Typography>
        <Typography variant="caption" sx={{ color: change === 'remove' ? 'error.main' : 'text.secondary' }}>
          {change === 'change' ? ofSource('effect.change') : t(`effect.${change}`)}{' '}
          {grants ? t('grantsGo', { count: grants }) : ''}
        </Typography>
      </Box>
      {short.length > 0 && <Values values={short} />}
      {long && <Texts texts={long} label={valueLabel(long.property)} language="plaintext" />}
      {file && texts && <Texts texts={texts} label={file} language={file.endsWith('.php') ? 'php' : 'json'} />}
      {file && !texts && <EmptyState icon={Lock} title={t('codeHidden')} />}
    </>
  );
}
