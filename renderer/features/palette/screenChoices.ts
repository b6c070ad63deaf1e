import { Download, FileDiff, Package, UserRoundPlus, UsersRound } from 'lucide-react';
import { type Actor, holds } from '../../../shared/access/rights.ts';
import { navigate } from '../../model/navigation.ts';
import type { Choice } from '../../ui/choices.ts';
import { startAdding } from '../access/state.ts';
import { t } from './messages.ts';

function onBackup(action: 'askForExport' | 'openArchive' | 'openShipped'): () => Promise<void> {
  return async () => {
    navigate({ screen: 'backup' });
    await (await import('../archive/state.ts'))[action]();
  };
}

/** The actions of screens that may not be on show, and so cannot offer them themselves. */
export function screenChoices(actor: Actor): Choice[] {
  const [mayManage, mayExport] = [holds(actor, 'managePeople'), holds(actor, 'exportTools')];
  const mayCompare = holds(actor, 'compareArchives');
  const choices = [
    mayManage && ({ key: 'addUser', icon: UserRoundPlus, run: () => startAdding('user') } as const),
    mayManage && ({ key: 'addGroup', icon: UsersRound, run: () => startAdding('group') } as const),
    mayExport && ({ key: 'export', icon: Download, run: onBackup('askForExport') } as const),
    mayCompare && ({ key: 'compareArchive', icon: FileDiff, run: onBackup('openArchive') } as const),
    mayCompare && ({ key: 'compareShipped', icon: Package, run: onBackup('openShipped') } as const),
  ];
  return choices.flatMap((choice) => (choice ? { ...choice, label: t(choice.key) } : []));
}
