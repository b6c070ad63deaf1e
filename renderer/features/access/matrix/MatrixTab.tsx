import { Alert, Box, Button, Stack } from '@mui/material';
import { ChevronsDownUp, ChevronsUpDown, Download, ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Access } from '../../../../shared/access/access.ts';
import type { Flag, Needs } from '../../../../shared/access/accessFlags.ts';
import { grantsOf } from '../../../../shared/access/grants.ts';
import { useActions } from '../../../model/actions.ts';
import { useDraftChanges } from '../../../model/draft/draft.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry, useSavedRegistry } from '../../../model/draft/registry.ts';
import { navigate } from '../../../model/navigation.ts';
import { useAccess } from '../../../model/people/queries.ts';
import { useViewAs } from '../../../model/people/viewAs.ts';
import { saveFile } from '../../../platform/files.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { matrixRows } from '../commandRows.ts';
import { HolderFilters, NoMatches } from '../HolderFilters.tsx';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { useAskFirst } from '../queries.ts';
import { COMMAND_FILTERS, useAccessState } from '../state.ts';
import { ToolbarSelect } from '../ToolbarSelect.tsx';
import { Grid } from './Grid.tsx';
import { shownColumns, shownRows } from './shown.ts';

type Props = { holders: NamedHolder[]; flags: ReadonlyMap<number, Flag>; needs: Needs };

const NOBODY: NamedHolder[] = [];

export function MatrixTab({ holders: filtered, flags, needs }: Props): ReactNode {
  const { commandSearch, commandFilter, collapsed } = useAccessState();
  const { nodes, commands, sections } = useRegistry();
  const { grants, sectionRights } = useSavedRegistry();
  const hasDraft = useDraftChanges().length > 0;
  const readOnlyReason = useReadOnlyReason();
  const access = useAccess();
  const viewed = useViewAs()?.user;
  const saved = useMemo(
    () => new Access(access.people, grantsOf({ grants, sectionRights })),
    [access.people, grants, sectionRights],
  );
  const isReadOnly = readOnlyReason !== null;
  const askFirst = useAskFirst();
  const source = useMemo(
    () => ({ access, saved, needs, askFirst, isReadOnly }),
    [access, saved, needs, askFirst, isReadOnly],
  );

  const holders = useMemo(() => shownColumns(filtered, viewed), [filtered, viewed]);
  // Typing in the people's filter need not filter the commands again.
  const grantees = commandFilter === 'allCommands' ? NOBODY : holders;
  const everyRow = useMemo(
    () => matrixRows({ nodes, commands, sections, fields: [], grants: [] }),
    [nodes, commands, sections],
  );
  const rows = useMemo(
    () => shownRows(everyRow, commandSearch, commandFilter, saved, grantees),
    [everyRow, commandSearch, commandFilter, saved, grantees],
  );

  const exportCsv = async (): Promise<void> => {
    if (hasDraft && !(await confirm({ title: t('csvUnsaved'), confirmLabel: t('exportCsv') }))) return;
    const { readMatrixCsv } = await import('./csv.ts');
    await saveFile('access.csv', await readMatrixCsv());
  };
  const isEmpty = rows.length === 0 || holders.length === 0;
  useActions([{ id: 'access.csv', label: t('exportCsv'), icon: Download, disabled: isEmpty, run: exportCsv }]);

  if (commands.length === 0 && !sections?.length) {
    const action = (
      <Button variant="outlined" onClick={() => navigate({ screen: 'tools' })}>
        {t('goToTools')}
      </Button>
    );
    return (
      <EmptyState icon={ShieldCheck} title={t('noCommands')} action={action}>
        {t('noCommandsHint')}
      </EmptyState>
    );
  }
  const isFolded = collapsed.length > 0;
  return (
    <>
      {readOnlyReason && (
        <Alert severity="info" role="note" sx={{ borderRadius: 0 }}>
          {readOnlyReason}
        </Alert>
      )}
      <Stack
        direction="row"
        sx={{ px: 1.5, py: 1, gap: 1, alignItems: 'center', borderBottom: 1, borderColor: 'divider' }}
      >
        <IconAction
          icon={isFolded ? ChevronsUpDown : ChevronsDownUp}
          label={t(isFolded ? 'expandAll' : 'collapseAll')}
          onClick={() =>
            useAccessState.setState({
              collapsed: isFolded ? [] : everyRow.filter(({ kind }) => kind === 'tool').map(({ key }) => key),
            })
          }
        />
        <SearchField
          label={t('findCommands')}
          value={commandSearch}
          onChange={(value) => useAccessState.setState({ commandSearch: value })}
          sx={{ flex: '0 1 260px' }}
        />
        <ToolbarSelect
          label={t('whichCommands')}
          value={commandFilter}
          options={COMMAND_FILTERS}
          nameOf={(filter) => t(filter)}
          onChange={(value) => useAccessState.setState({ commandFilter: value })}
        />
        <Box sx={{ flex: 1 }} />
        <HolderFilters />
        <Button
          variant="outlined"
          startIcon={<Download />}
          disabled={isEmpty}
          onClick={() => exportCsv().catch(notifyError)}
          sx={{ flex: 'none' }}
        >
          {t('exportCsv')}
        </Button>
      </Stack>
      {isEmpty ? (
        <NoMatches title={t('nothingFound')} />
      ) : (
        <Grid source={source} rows={rows} holders={holders} flags={flags} />
      )}
    </>
  );
}
