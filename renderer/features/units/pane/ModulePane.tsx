import { Stack } from '@mui/material';
import { FileCode, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { rights } from '../../../../shared/access/rights.ts';
import { isTool, UNIT_FILE } from '../../../../shared/registry/registry.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { useNavigation } from '../../../model/navigation.ts';
import { useRight } from '../../../model/session.ts';
import { useTabs } from '../../../model/units/openModule.ts';
import { unsavedUnits, useUnsaved } from '../../../model/units/unsaved.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { t } from '../messages.ts';
import { FileTabs } from './FileTabs.tsx';
import { UnitPane } from './UnitPane.tsx';

/** The chosen tool's module first, then the files that were opened or hold unsaved text. */
export function ModulePane(): ReactNode {
  const mayRead = useRight('readModules');
  const { nodes } = useRegistry();
  const toolId = useNavigation((state) => state.toolId);
  const { open, active, underToolId } = useTabs();
  const unsaved = unsavedUnits(useUnsaved((state) => state.files));
  if (!mayRead) {
    return (
      <EmptyState icon={Lock} title={t('mayNotRead')}>
        {t('askForRight', { operation: rights.readModules[0] })}
      </EmptyState>
    );
  }
  const own = nodes.find((node) => node.id === toolId && isTool(node))?.unit ?? '';
  const files = [...new Set([own, ...open, ...unsaved])].filter((name) => UNIT_FILE.test(name));
  const chosen = underToolId === toolId ? files.find((name) => name === active) : undefined;
  const shown = chosen ?? files.find((name) => name === own);
  return (
    <Stack sx={{ flex: 1, minHeight: 0 }}>
      <FileTabs files={files} shown={shown} own={own} unsaved={unsaved} />
      {shown ? (
        <UnitPane key={shown} name={shown} tool={nodes.find((node) => node.unit === shown && isTool(node))} />
      ) : (
        <EmptyState icon={FileCode} title={t(own ? 'badUnitName' : 'noTool')}>
          {t(own ? 'badUnitNameHint' : 'noToolHint', { file: own })}
        </EmptyState>
      )}
    </Stack>
  );
}
