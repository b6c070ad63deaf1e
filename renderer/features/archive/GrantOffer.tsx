import { Button, Chip, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isOwner } from '../../../shared/access/access.ts';
import { SHOP_TOOLS, type ShopTool } from '../../../shared/archive/shopTools.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { runAction } from '../../model/actions.ts';
import { useDraftChanges } from '../../model/draft/draft.ts';
import { useRegistry } from '../../model/draft/registry.ts';
import { useAccess } from '../../model/people/queries.ts';
import { common } from '../../platform/common.ts';
import { setGrants } from '../access/grants.ts';
import { HolderPicker } from '../access/HolderPicker.tsx';
import { holdersOf, type NamedHolder } from '../access/holders.ts';
import { t as accessText } from '../access/messages.ts';
import { t } from './messages.ts';

function ToolGrants({ tool }: { tool: ShopTool }): ReactNode {
  const [registry, access] = [useRegistry(), useAccess()];
  const node = registry.nodes.find(({ unit }) => unit.toLowerCase() === SHOP_TOOLS[tool]);
  if (!node) return null;
  const commandIds = childrenOf(registry, 'commands', node.id).map(({ id }) => id);
  const holders = holdersOf(access.people);
  const holdsAll = (holder: NamedHolder): boolean => commandIds.every((id) => access.ownCommands(holder).has(id));
  return (
    <Stack role="group" aria-label={t(`tool.${tool}`)} sx={{ gap: 0.75 }}>
      <div>
        <Typography variant="subtitle2" component="h3">
          {t(`tool.${tool}`)}
        </Typography>
        <Typography sx={{ color: 'text.secondary' }}>{t(`about.${tool}`)}</Typography>
      </div>
      <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.75, alignItems: 'center' }}>
        {holders.filter(holdsAll).map((holder) => (
          <Chip
            key={holder.key}
            variant="outlined"
            label={holder.name}
            deleteIcon={<X size={13} role="img" aria-label={accessText('revokeFrom', { name: holder.name })} />}
            onDelete={() => setGrants(holder, commandIds, false)}
          />
        ))}
        <HolderPicker
          label={accessText('grantToSomeone')}
          holders={holders}
          isOffered={(holder) => !isOwner(holder) && !holdsAll(holder)}
          onPick={(holder) => setGrants(holder, commandIds, true)}
          sx={{ flex: '1 1 240px' }}
        />
      </Stack>
    </Stack>
  );
}

/** The grants go into the draft, so that its review names the other rights that these people lack. */
export function GrantOffer({ tools, onClose }: { tools: ShopTool[]; onClose(): void }): ReactNode {
  const hasGrants = useDraftChanges().some(({ table }) => table === 'grants');
  const review = (): void => {
    onClose();
    void runAction('draft.review');
  };
  return (
    <Dialog open fullWidth onClose={onClose}>
      <DialogTitle>{t('offerTitle')}</DialogTitle>
      <DialogContent>
        <Stack sx={{ gap: 2 }}>
          <Typography>{t('offerHint')}</Typography>
          {tools.map((tool) => (
            <ToolGrants key={tool} tool={tool} />
          ))}
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {common('close')}
        </Button>
        <Button variant="contained" disabled={!hasGrants} onClick={review}>
          {t('offerReview')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
