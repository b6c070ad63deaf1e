import { Box, Button, Stack } from '@mui/material';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { userHolder } from '../../../shared/access/access.ts';
import type { Flag, Gap } from '../../../shared/access/accessFlags.ts';
import { isCatalogRight, WHOLE_CATALOG } from '../../../shared/access/catalogRights.ts';
import { keyOfHolder, nameOfUser, type People } from '../../../shared/access/people.ts';
import { rights } from '../../../shared/access/rights.ts';
import { useAccess } from '../../model/people/queries.ts';
import { namesOfOperations } from '../../model/people/rightNames.ts';
import { useSession } from '../../model/session.ts';
import { nameOfHolder } from './holders.ts';
import { t } from './messages.ts';
import { giveRights, setBlocked } from './queries.ts';
import { useAccessState } from './state.ts';

/** `takes` are the operations that the fix needs, beside the right to change people. */
type NoticeProps = { fix?: { label: string; takes?: string[]; run(): unknown }; children: ReactNode };

export function Notice({ fix, children }: NoticeProps): ReactNode {
  const access = useAccess();
  const self = userHolder(useSession().actor.id);
  const mayFix = [...rights.managePeople, ...(fix?.takes ?? [])].every((one) => access.hasOperation(self, one));
  return (
    <Stack direction="row" sx={{ gap: 0.75, py: 0.25, fontSize: 12, overflowWrap: 'anywhere' }}>
      <Box component={TriangleAlert} size={14} sx={{ flex: 'none', mt: '2px', color: 'warning.main' }} />
      <Stack direction="row" sx={{ columnGap: 1.5, rowGap: 0.5, flexWrap: 'wrap', alignItems: 'start' }}>
        <div style={{ flex: '1 1 320px' }}>
          {children} {fix && !mayFix && t('flag.ask')}
        </div>
        {fix && mayFix && (
          <Button variant="outlined" onClick={fix.run}>
            {fix.label}
          </Button>
        )}
      </Stack>
    </Stack>
  );
}

/** What the rights are missing for. */
type Subject = 'gap' | 'noteGap';

function describeGap(people: People, { holder, operations }: Gap, subject: Subject = 'gap'): string {
  const values = { name: nameOfHolder(people, holder), rights: namesOfOperations(operations, people.operations) };
  return t(`${subject}.${holder.kind}`, values);
}

function gapsOfKind(gaps: readonly Gap[], isOnSections: boolean): Gap[] {
  return gaps
    .map((gap) => ({ ...gap, operations: gap.operations.filter((one) => isCatalogRight(one) === isOnSections) }))
    .filter(({ operations }) => operations.length > 0);
}

/** Says every right that is missing and who would get it. Operations are given in one step, and sections are chosen. */
export function GapsNotice({ gaps, subject }: { gaps: readonly Gap[]; subject?: Subject }): ReactNode {
  const { people } = useAccess();
  const plain = gapsOfKind(gaps, false);
  const takes = plain.flatMap(({ operations }) => operations);
  return (
    <>
      {takes.length > 0 && (
        <Notice fix={{ label: t('giveRights', { count: takes.length }), takes, run: () => giveRights(people, plain) }}>
          {plain.map((gap) => (
            <div key={keyOfHolder(gap.holder)} title={gap.operations.join(', ')}>
              {describeGap(people, gap, subject)}
            </div>
          ))}
          <Box component="span" sx={{ color: 'text.secondary' }}>
            {t('gapsHint')}
          </Box>
        </Notice>
      )}
      {gapsOfKind(gaps, true).map((gap) => (
        <Notice
          key={keyOfHolder(gap.holder)}
          fix={
            people.catalogRights && {
              label: t('chooseSections'),
              takes: [WHOLE_CATALOG],
              run: () => useAccessState.setState({ sectionsGap: gap }),
            }
          }
        >
          {describeGap(people, gap)}
        </Notice>
      ))}
    </>
  );
}

export function describeFlag(people: People, { user, gaps, closedHours, lacksCode }: Flag): string {
  const name = nameOfUser(user);
  if (user.blocked) return t('flag.blocked', { name });
  const closed = closedHours ? [t('flag.closed', { name, hours: closedHours })] : [];
  return [...gaps.map((gap) => describeGap(people, gap)), ...closed, ...(lacksCode ? [t('flag.noCode')] : [])].join(
    ' ',
  );
}

/** What keeps an employee from using their commands, each with its fix. */
export function FlagNotice({ flag }: { flag: Flag | undefined }): ReactNode {
  if (!flag) return null;
  const { user, gaps, closedHours, lacksCode } = flag;
  const name = nameOfUser(user);
  if (user.blocked) {
    const fix = { label: t('unblock'), run: () => setBlocked({ name, isGroup: false }, [user], false) };
    return <Notice fix={fix}>{t('flag.blocked', { name })}</Notice>;
  }
  return (
    <>
      <GapsNotice gaps={gaps} />
      {closedHours && <Notice>{t('flag.closed', { name, hours: closedHours })}</Notice>}
      {lacksCode && <Notice>{t('flag.noCode')}</Notice>}
    </>
  );
}
