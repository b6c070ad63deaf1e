import { Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { takeWhile } from 'es-toolkit';
import { UsersRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isOwner, userHolder } from '../../../shared/access/access.ts';
import {
  CATALOG_RIGHTS,
  type CatalogRight,
  type CatalogSection,
  WHOLE_CATALOG,
} from '../../../shared/access/catalogRights.ts';
import { useAccess } from '../../model/people/queries.ts';
import { nameOfCatalogRight, namesOfOperations } from '../../model/people/rightNames.ts';
import { useRight, useSession } from '../../model/session.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Tick } from '../../ui/theme/Tick.tsx';
import { Clipped, VirtualList } from '../../ui/VirtualList.tsx';
import { matcherOf, type NamedHolder } from './holders.ts';
import { t } from './messages.ts';
import { catalogQuery, setCatalogRight } from './queries.ts';
import { ToolbarSelect } from './ToolbarSelect.tsx';

/** One holder's rights on the sections of the shop's catalog. The ticks are for one right at a time. */
export function CatalogRights({
  holder,
  first = 'catalog:descr',
}: {
  holder: NamedHolder;
  first?: CatalogRight;
}): ReactNode {
  const access = useAccess();
  const self = userHolder(useSession().actor.id);
  const mayChange = useRight('managePeople') && access.hasOperation(self, WHOLE_CATALOG) && !isOwner(holder);
  const { data: sections, error, refetch } = useQuery(catalogQuery(holder));
  const [right, setRight] = useState(first);
  const [search, setSearch] = useState('');
  if (!sections) return error ? <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} /> : <Loading />;

  const commonTo = (key: 'own' | 'inherited'): CatalogRight[] =>
    CATALOG_RIGHTS.filter((one) => sections.length > 0 && sections.every((section) => section[key].includes(one)));
  const whole = { id: 0, name: t('allSections'), level: -1, own: commonTo('own'), inherited: commonTo('inherited') };
  const all = [whole, ...sections];
  const isOwn = ({ own }: CatalogSection): boolean => own.includes(right);
  const change = (section: CatalogSection): void => {
    const inside = takeWhile(all.slice(all.indexOf(section) + 1), ({ level }) => level > section.level);
    const ids = [section, ...inside].flatMap(({ id }) => id || []);
    if (ids.length > 0) void setCatalogRight(holder, right, ids, !isOwn(section));
  };
  const toggle = mayChange ? change : undefined;
  const hint = access.hasOperation(holder, WHOLE_CATALOG)
    ? 'hasAllSections'
    : mayChange
      ? 'sectionsHint'
      : 'sectionsReadOnly';
  return (
    <>
      <Stack sx={{ px: 2, py: 1, gap: 0.75 }}>
        <Stack direction="row" sx={{ gap: 1.5, justifyContent: 'space-between' }}>
          <ToolbarSelect<CatalogRight>
            label={t('whichRight')}
            value={right}
            options={CATALOG_RIGHTS}
            nameOf={nameOfCatalogRight}
            onChange={setRight}
          />
          <SearchField label={t('findSection')} value={search} onChange={setSearch} sx={{ flex: '0 1 200px' }} />
        </Stack>
        <Typography variant="caption" sx={{ color: 'text.secondary' }}>
          {t(hint, { right: namesOfOperations([WHOLE_CATALOG], []) })}
        </Typography>
      </Stack>
      <VirtualList
        label={t('catalogSections')}
        items={all.filter(({ name }) => matcherOf(search)(name.toLowerCase()))}
        isChecked={isOwn}
        onToggle={toggle}
      >
        {(section) => {
          const { name, level, own, inherited } = section;
          const held = CATALOG_RIGHTS.filter((one) => own.includes(one) || inherited.includes(one)).map(
            nameOfCatalogRight,
          );
          return (
            <>
              <span style={{ display: 'flex', marginLeft: 4 + Math.min(level + 1, 8) * 16 }}>
                <Tick
                  checked={isOwn(section) || (section === whole && sections.some(isOwn) && 'mixed')}
                  onClick={toggle && (() => toggle(section))}
                >
                  {inherited.includes(right) && <UsersRound size={11} strokeWidth={2.5} />}
                </Tick>
              </span>
              <Clipped title={name}>{name}</Clipped>{' '}
              <Clipped
                title={held.join(', ')}
                sx={{ ml: 'auto', flexShrink: 9, fontSize: 12, color: 'text.secondary' }}
              >
                {held.join(', ')}
              </Clipped>
            </>
          );
        }}
      </VirtualList>
    </>
  );
}
