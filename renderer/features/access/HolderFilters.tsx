import { Button } from '@mui/material';
import { SearchX } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { t } from './messages.ts';
import { clearFilters, HOLDER_FILTERS, useAccessState } from './state.ts';
import { ToolbarSelect } from './ToolbarSelect.tsx';

export const HolderFilters = memo((): ReactNode => {
  const holderSearch = useAccessState((state) => state.holderSearch);
  const holderFilter = useAccessState((state) => state.holderFilter);
  return (
    <>
      <SearchField
        label={t('findPeople')}
        value={holderSearch}
        onChange={(value) => useAccessState.setState({ holderSearch: value, selected: null })}
        sx={{ flex: '0 1 220px' }}
      />
      <ToolbarSelect
        label={t('whichPeople')}
        value={holderFilter}
        options={HOLDER_FILTERS}
        nameOf={(filter) => t(filter)}
        onChange={(value) => useAccessState.setState({ holderFilter: value })}
      />
    </>
  );
});

export function NoMatches({ title }: { title: string }): ReactNode {
  const clear = (
    <Button variant="outlined" onClick={clearFilters}>
      {t('clearFilters')}
    </Button>
  );
  return <EmptyState icon={SearchX} title={title} action={clear} />;
}
