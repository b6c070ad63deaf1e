import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleX, FilePen, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useActions } from '../../../model/actions.ts';
import { registryQuery } from '../../../model/draft/registry.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { openModule } from '../../../model/units/openModule.ts';
import { unsavedUnits, useUnsaved } from '../../../model/units/unsaved.ts';
import { lazyView } from '../../../ui/lazyView.tsx';
import { StatusItem } from '../../../ui/StatusItem.tsx';
import { t } from './messages.ts';

const LiveCheck = lazyView(async () => (await import('./LiveCheck.tsx')).LiveCheck);
const ProblemsPanel = lazyView(async () => (await import('./ProblemsPanel.tsx')).ProblemsPanel);

function UnsavedModules(): ReactNode {
  const units = unsavedUnits(useUnsaved((state) => state.files));
  const [first] = units;
  if (first === undefined) return null;
  return (
    <StatusItem icon={FilePen} tone="info" hint={units.join(', ')} onClick={() => openModule(first)}>
      {t('unsavedModules', { count: units.length })}
    </StatusItem>
  );
}

export function ProblemsStatus(): ReactNode {
  const findings = useChecked((state) => state.findings);
  const hasFailed = useChecked((state) => Boolean(state.error));
  const hasRegistry = useQuery(registryQuery).data !== undefined;
  const [isOpen, setOpen] = useState(false);
  const show = (): void => setOpen(true);
  useActions([{ id: 'problems.show', label: t('show'), icon: TriangleAlert, shortcut: '$mod+Shift+KeyM', run: show }]);
  const errors = findings?.filter(({ level }) => level === 'error').length ?? 0;
  const warnings = (findings?.length ?? 0) - errors;
  const counts = [errors > 0 && t('errors', { count: errors }), warnings > 0 && t('warnings', { count: warnings })];
  const isClean = errors + warnings === 0 && !hasFailed;
  return (
    <>
      {(findings || hasFailed) && (
        <StatusItem
          icon={isClean ? CircleCheck : errors > 0 ? CircleX : TriangleAlert}
          tone={isClean ? undefined : errors > 0 ? 'error' : 'warning'}
          hint={t('show')}
          onClick={show}
        >
          {hasFailed ? t('notChecked') : isClean ? t('none') : counts.filter(Boolean).join(', ')}
        </StatusItem>
      )}
      <UnsavedModules />
      {hasRegistry && <LiveCheck />}
      {isOpen && <ProblemsPanel onClose={() => setOpen(false)} />}
    </>
  );
}
