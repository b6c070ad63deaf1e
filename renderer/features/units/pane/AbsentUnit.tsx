import { Button } from '@mui/material';
import { FilePlus, FileQuestion, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CatalogNode } from '../../../../shared/registry/registry.ts';
import { useActions } from '../../../model/actions.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { t } from '../messages.ts';
import { startFromSkeleton, startLibrary } from '../startUnit.ts';
import { FromTableDialog } from './FromTableDialog.tsx';

type Props = { name: string; tool: CatalogNode | undefined; readOnly: boolean };

/** Says that a file is not there, and offers the ways to start it. */
export function AbsentUnit({ name, tool, readOnly }: Props): ReactNode {
  const [isChoosingTable, setChoosingTable] = useState(false);
  const mayEditRegistry = useReadOnlyReason() === null;
  const start = (): unknown =>
    (tool ? startFromSkeleton(tool, mayEditRegistry) : startLibrary(name)).catch(notifyError);
  const mayUseTable = tool !== undefined && mayEditRegistry && !readOnly;
  const chooseTable = (): void => setChoosingTable(true);
  useActions([
    { id: 'module.fromSkeleton', label: t('fromSkeleton'), icon: FilePlus, disabled: readOnly, run: start },
    { id: 'module.fromTable', label: t('fromTable'), icon: Table2, disabled: !mayUseTable, run: chooseTable },
  ]);
  const actions = (
    <>
      <Button variant="contained" startIcon={<FilePlus />} onClick={start}>
        {t('fromSkeleton')}
      </Button>
      {mayUseTable && (
        <Button variant="outlined" startIcon={<Table2 />} onClick={chooseTable}>
          {t('fromTable')}
        </Button>
      )}
    </>
  );
  return (
    <>
      <EmptyState icon={FileQuestion} title={t(tool ? 'noModule' : 'noFile')} action={!readOnly && actions}>
        {t(tool ? 'noModuleHint' : 'noFileHint', { file: name })}
      </EmptyState>
      {tool && isChoosingTable && <FromTableDialog tool={tool} onClose={() => setChoosingTable(false)} />}
    </>
  );
}
