import { memo, type ReactNode } from 'react';
import { SearchField } from '../../ui/SearchField.tsx';
import { Choice } from './Choice.tsx';
import { t } from './messages.ts';
import { HOLDER_FILTERS, useAccessState } from './state.ts';

export const HolderFilters = memo((): ReactNode => {
  const holderSearch = useAccessState((state) => state.holderSearch);
  const holderFilter = useAccessState((state) => state.holderFilter);
  return (
    <>
      <SearchField
        label={t('findPeople')}
        value={holderSearch}
        onChange={(value) => useAccessState.setState({ holderSearch: value })}
        sx={{ flex: '0 1 220px' }}
      />
      <Choice
        label={t('whichPeople')}
        value={holderFilter}
        options={HOLDER_FILTERS}
        nameOf={(filter) => t(filter)}
        onChange={(value) => useAccessState.setState({ holderFilter: value })}
      />
    </>
  );
});
