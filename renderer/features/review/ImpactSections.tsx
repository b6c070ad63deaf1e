import { Box, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ShieldAlert, TriangleAlert, UserMinus, UserPlus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import { flagsOf, gapsOfGrants, gapsOfNotes } from '../../../shared/access/accessFlags.ts';
import { nameOfUser, type People } from '../../../shared/access/people.ts';
import { CRITICAL } from '../../../shared/api/memory.ts';
import { applyChanges, findRow, type RowChange } from '../../../shared/registry/changeSet.ts';
import { addressOf, type Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { peopleQuery, useNeeds } from '../../model/people/queries.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { FlagNotice, GapsNotice } from '../access/FlagNotice.tsx';
import { t as accessText } from '../access/messages.ts';
import { useSavedCalls } from '../console/saved/queries.ts';
import { type AccessShift, accessShifts, type BrokenCalls, brokenCalls, type KnownCall, newGrants } from './impact.ts';
import { t } from './messages.ts';
import { recentCallsQuery } from './queries.ts';
import { Paged, Section } from './Section.tsx';

const NAMED = 8;

function someOf(names: readonly string[], joint = ', '): string {
  const list = names.slice(0, NAMED).join(joint);
  return names.length > NAMED ? t('andOthers', { list, count: names.length - NAMED }) : list;
}

type ItemProps = { icon: ReactNode; tone: string; title: string; children: ReactNode };

function Item({ icon, tone, title, children }: ItemProps): ReactNode {
  return (
    <Stack direction="row" sx={{ gap: 1, '& > svg': { flex: 'none', mt: '2px', color: `${tone}.main` } }}>
      {icon}
      <div>
        {title}
        <Box sx={{ fontSize: 12, color: 'text.secondary' }}>{children}</Box>
      </div>
    </Stack>
  );
}

function namesOfCommands(registry: Registry, commandIds: readonly number[]): string {
  const commands = commandIds.flatMap((id) => findRow(registry, 'commands', id) ?? []);
  const byTool = [...groupBy(commands, ({ toolId }) => Number(toolId))].map(
    ([toolId, own]) =>
      `${findRow(registry, 'nodes', toolId)?.name ?? t('withoutTool')}: ${someOf(own.map(({ name }) => name ?? ''))}`,
  );
  return someOf(byTool, '; ');
}

function ShiftItem({ shift, registry }: { shift: AccessShift; registry: Registry }): ReactNode {
  const { kind, users, commandIds } = shift;
  const title = t(kind, { people: someOf(users.map(nameOfUser)), count: commandIds.length });
  return (
    <Item
      icon={kind === 'gain' ? <UserPlus /> : <UserMinus />}
      tone={kind === 'gain' ? 'success' : 'error'}
      title={title}
    >
      {namesOfCommands(registry, commandIds)}
    </Item>
  );
}

function BrokenItem({ objection, calls }: Omit<BrokenCalls, 'key'>): ReactNode {
  const { unit, command } = calls[0] as KnownCall;
  const saved = calls.flatMap(({ name }) => name ?? []);
  const recent = calls.filter(({ name }) => name === undefined);
  const logins = someOf([...new Set(recent.map(({ login }) => login))]);
  return (
    <Item icon={<TriangleAlert />} tone="warning" title={`${addressOf(unit)} ${command}`}>
      <Box sx={{ color: 'text.primary' }}>{objection.code === 'field' ? objection.message : t(objection.code)}</Box>
      {recent.length > 0 && <div>{t('recentCalls', { count: recent.length, logins })}</div>}
      {saved.length > 0 && <div>{t('savedCalls', { names: someOf(saved) })}</div>}
    </Item>
  );
}

type WarningsProps = { before: Registry; registry: Registry; people: People };

/** What the new grants give beyond their commands, and what they still lack to work. */
function GrantWarnings({ before, registry, people }: WarningsProps): ReactNode {
  const grants = useMemo(() => newGrants(before, registry), [before, registry]);
  const commands = useMemo(() => {
    const ids = new Set(grants.map(({ commandId }) => commandId));
    return registry.commands.filter(({ id }) => ids.has(id));
  }, [registry, grants]);
  const tools = useMemo(
    () => registry.nodes.filter(({ id }) => commands.some(({ toolId }) => toolId === id)),
    [registry, commands],
  );
  const { needs, isKnown, error } = useNeeds(registry, tools);
  if (grants.length === 0) return null;
  if (!isKnown) return error ? <ErrorNotice error={error} /> : <Loading />;
  const access = new Access(people, grants);
  const controlling = commands.map(({ id }) => id).filter((id) => needs.get(id)?.changesRights);
  const withoutCode = commands.map(({ id }) => id).filter((id) => needs.get(id)?.lacksCode);
  const closed = [...flagsOf(access, needs).values()].filter(
    ({ user, closedHours }) => closedHours && !user.blocked && access.grantedToAny([userHolder(user.id)]).size > 0,
  );
  return (
    <>
      {controlling.length > 0 && (
        <Item icon={<ShieldAlert />} tone="error" title={accessText('fullControl')}>
          <Box sx={{ color: 'text.primary' }}>{namesOfCommands(registry, controlling)}</Box>
          {accessText('fullControlWhy')}
        </Item>
      )}
      {withoutCode.length > 0 && (
        <Item icon={<TriangleAlert />} tone="warning" title={accessText('withoutCode')}>
          {namesOfCommands(registry, withoutCode)}
        </Item>
      )}
      <GapsNotice gaps={gapsOfGrants(access, needs, grants)} />
      <Paged items={closed}>{(flag) => <FlagNotice key={flag.user.id} flag={{ ...flag, gaps: [] }} />}</Paged>
    </>
  );
}

type Props = { current: Registry; rows: readonly RowChange[] };

function Impact({ current, rows, people, calls }: Props & { people: People; calls: KnownCall[] }): ReactNode {
  const next = useMemo(() => applyChanges(current, rows), [current, rows]);
  const shifts = useMemo(() => accessShifts(current, next, rows, people), [current, next, rows, people]);
  const broken = useMemo(() => brokenCalls(current, next, calls, people), [current, next, calls, people]);
  const notes = rows.flatMap(
    (change) => (change.table === 'notes' && change.after?.kind !== CRITICAL && change.after) || [],
  );
  const quiet = (text: string): ReactNode => <Typography sx={{ color: 'text.secondary' }}>{text}</Typography>;
  return (
    <>
      <Section title={t('whoIsAffected')}>
        {shifts.length === 0 && quiet(t('nobodyAffected'))}
        <Paged items={shifts}>
          {(shift) => (
            <ShiftItem
              key={`${shift.kind} ${shift.users[0]?.id}`}
              shift={shift}
              registry={shift.kind === 'gain' ? next : current}
            />
          )}
        </Paged>
        <GrantWarnings before={current} registry={next} people={people} />
        <GapsNotice subject="noteGap" gaps={gapsOfNotes(new Access(people, []), notes)} />
      </Section>
      <Section title={t('refusedCalls')}>
        {broken.length === 0 &&
          quiet(calls.length === 0 ? t('noKnownCalls') : t('noneRefused', { count: calls.length }))}
        <Paged items={broken}>{({ key, ...group }) => <BrokenItem key={key} {...group} />}</Paged>
      </Section>
    </>
  );
}

/** Who gains or loses which command, and which saved or recent calls would be refused. */
export function ImpactSections(props: Props): ReactNode {
  const people = useQuery(peopleQuery);
  const recent = useQuery(recentCallsQuery);
  const saved = useSavedCalls();
  const calls = useMemo(
    () => [
      ...(recent.data ?? []),
      ...saved.map(({ name, unit, command, as, params, attachments }) => ({
        name,
        unit,
        command,
        login: as ?? '',
        params,
        hasFiles: attachments > 0,
      })),
    ],
    [recent.data, saved],
  );
  const error = people.error ?? recent.error;
  if (error) return <ErrorNotice error={error} />;
  return people.data && recent.data ? <Impact {...props} people={people.data} calls={calls} /> : <Loading />;
}
