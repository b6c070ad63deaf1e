import { Alert, Box, Button, Checkbox, FormControlLabel, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { findRow } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import type { RowOf } from '../../../shared/registry/tables.ts';
import { SECTION_FLAGS } from '../../../shared/repository/flags.ts';
import { Card } from '../../model/draft/Card.tsx';
import { kindLabel, ownerLabel, valueLabel } from '../../model/draft/labels.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRegistry } from '../../model/draft/registry.ts';
import { navigate } from '../../model/navigation.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { clearFilters, useAccessState } from '../access/state.ts';
import { SectionTitle, ValueField } from '../registry/commands/cardParts.tsx';
import { editValues } from '../registry/rows/editValues.ts';
import { addSubsection } from './addSection.ts';
import { t } from './messages.ts';

type Section = RowOf<'sections'>;

const KINDS = ['kDefault', 'kShared', 'kPersonal'];

function Holders({ section, isFixed }: { section: Section; isFixed: boolean }): ReactNode {
  const rights = childrenOf(useRegistry(), 'sectionRights', section.id);
  const people = useQuery(peopleQuery).data;
  const showInMatrix = (): void => {
    clearFilters();
    useAccessState.setState({ tab: 'commands', commandSearch: section.name });
    navigate({ screen: 'access' });
  };
  return (
    <div>
      <SectionTitle title={t('whoMay')} />
      {rights.length === 0 && <Typography sx={{ color: 'text.secondary' }}>{t('nobodyMay')}</Typography>}
      {rights.map((right) => (
        <Typography key={right.id}>
          {ownerLabel(right.userId ?? -Number(right.groupId), people)}:{' '}
          <Box component="span" sx={{ color: 'text.secondary' }}>
            {SECTION_FLAGS.filter((flag) => right[flag])
              .map(valueLabel)
              .join(', ')}
          </Box>
        </Typography>
      ))}
      <Stack direction="row" sx={{ mt: 1, gap: 1, flexWrap: 'wrap' }}>
        <Button variant="outlined" onClick={showInMatrix}>
          {t('changeRights')}
        </Button>
        <Button disabled={isFixed} onClick={() => addSubsection(section.id)}>
          {t('newSubsection')}
        </Button>
      </Stack>
    </div>
  );
}

export function SectionCard({ section, topics }: { section: Section; topics: number }): ReactNode {
  const { id, folder } = section;
  const isDeleted = !findRow(useRegistry(), 'sections', id);
  const isFixed = useReadOnlyReason() !== null || isDeleted;
  const of = { table: 'sections', row: section } as const;
  return (
    <Card of={of}>
      {isDeleted && topics > 0 && <Alert severity="info">{t('topicsKept', { count: topics })}</Alert>}
      <ValueField {...of} name="name" label={valueLabel('name')} />
      <ValueField
        {...of}
        name="descr"
        label={valueLabel('descr')}
        helperText={!folder && t('descrHint')}
        multiline
        minRows={3}
        maxRows={14}
      />
      {!folder && (
        <Stack direction="row" sx={{ gap: 1.5 }}>
          <TextField
            select
            fullWidth
            disabled={isFixed}
            label={valueLabel('kind')}
            helperText={t('kindHint')}
            value={section.kind}
            onChange={({ target }) => editValues('sections', id, { kind: target.value })}
          >
            {[...new Set([...KINDS, section.kind])].map((kind) => (
              <MenuItem key={kind} value={kind}>
                {kindLabel(kind)}
              </MenuItem>
            ))}
          </TextField>
          <ValueField {...of} name="key" label={valueLabel('key')} isCode />
        </Stack>
      )}
      {(folder || topics === 0) && (
        <FormControlLabel
          label={t('isFolder')}
          disabled={isFixed}
          control={
            <Checkbox
              checked={folder}
              onChange={(_event, checked) => editValues('sections', id, { folder: checked })}
            />
          }
        />
      )}
      {!folder && !isDeleted && <Holders section={section} isFixed={isFixed} />}
    </Card>
  );
}
