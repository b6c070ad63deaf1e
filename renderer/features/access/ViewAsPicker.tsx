import { Button, Chip } from '@mui/material';
import { Eye, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { nameOfUser } from '../../../shared/access/people.ts';
import { useActions } from '../../model/actions.ts';
import { navigate } from '../../model/navigation.ts';
import { useViewAs } from '../../model/people/viewAs.ts';
import { lazyView } from '../../ui/lazyView.tsx';
import { t } from './messages.ts';
import { useAccessState } from './state.ts';

const ViewAsDialog = lazyView(async () => (await import('./ViewAsDialog.tsx')).ViewAsDialog);
const CatalogRightsDialog = lazyView(async () => (await import('./CatalogRightsDialog.tsx')).CatalogRightsDialog);

export function ViewAsPicker(): ReactNode {
  const viewAs = useViewAs();
  const [isOpen, setOpen] = useState(false);
  const sectionsGap = useAccessState((state) => state.sectionsGap);
  const stop = (): void => navigate({ viewAsUserId: null });
  useActions([
    { id: 'access.viewAs', label: t('viewAs'), icon: Eye, run: () => setOpen(true) },
    { id: 'access.stopViewing', label: t('stopViewing'), icon: X, disabled: !viewAs, run: stop },
  ]);
  return (
    <>
      {viewAs ? (
        <Chip
          color="primary"
          icon={<Eye size={14} />}
          label={t('viewingAs', { name: nameOfUser(viewAs.user) })}
          deleteIcon={<X size={14} strokeWidth={2.5} role="img" aria-label={t('stopViewing')} />}
          onClick={() => setOpen(true)}
          onDelete={stop}
          title={nameOfUser(viewAs.user)}
          sx={{ maxWidth: 220, pl: 0.5, '&& .MuiChip-deleteIcon': { color: 'inherit' } }}
        />
      ) : (
        <Button
          color="inherit"
          startIcon={<Eye />}
          onClick={() => setOpen(true)}
          sx={{ flex: 'none', color: 'text.secondary' }}
        >
          {t('viewAs')}
        </Button>
      )}
      {isOpen && <ViewAsDialog onClose={() => setOpen(false)} />}
      {/* Here, since the notice that opens it may be on any screen, and goes with the first tick. */}
      {sectionsGap && <CatalogRightsDialog gap={sectionsGap} />}
    </>
  );
}
