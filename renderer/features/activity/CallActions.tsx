import { Button, Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { SQL_EXECUTE, SQL_SELECT } from '../../../shared/api/queries.ts';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { changeOf } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { runAction } from '../../model/actions.ts';
import { findCallTarget, findTool } from '../../model/draft/callTarget.ts';
import { editRows } from '../../model/draft/draft.ts';
import { useRegistry, useSavedRegistry } from '../../model/draft/registry.ts';
import { reveal } from '../../model/draft/reveal.ts';
import { newRowId } from '../../model/draft/rowEdits.ts';
import { navigate } from '../../model/navigation.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useRight } from '../../model/session.ts';
import { openModule } from '../../model/units/openModule.ts';
import { showPerson } from '../access/state.ts';
import { openInConsole } from '../console/openInConsole.ts';
import { t } from './messages.ts';

/** An agent goes by the descriptions alone, so these refusals are cured by better ones. */
const MISUNDERSTOOD: readonly Verdict[] = ['bad_fields', 'bad_files', 'unknown_command', 'module_refused'];

function reopen({ unit, command, params, isCut, attachments, userId }: JournalEntry): Promise<void> {
  const notKept = [...(isCut ? [t('fieldsNotKept')] : []), ...(attachments > 0 ? [t('attachmentsNotKept')] : [])];
  return openInConsole({ unit, command, params: isCut ? '{}' : params, notKept, asUserId: userId });
}

function GrantAction({ entry, commandId }: { entry: JournalEntry; commandId: number }): ReactNode {
  const people = useQuery(peopleQuery).data;
  const [saved, drafted] = [useSavedRegistry(), useRegistry()];
  const { userId, login, command } = entry;
  if (!people?.users.some(({ id }) => id === userId) || !drafted.commands.some(({ id }) => id === commandId))
    return null;
  const isGranted = (registry: Registry): boolean =>
    new Access(people, childrenOf(registry, 'grants', commandId)).hasCommand(userHolder(userId), commandId);
  const grant = (): void =>
    editRows(t('grantStep', { command, login }), [
      changeOf('grants', null, { id: newRowId(), commandId, userId, groupId: null }),
    ]);
  if (isGranted(saved))
    return <Chip color="success" variant="outlined" icon={<Check size={13} />} label={t('grantedSince')} />;
  return (
    <Button variant="outlined" onClick={isGranted(drafted) ? () => runAction('draft.review') : grant}>
      {isGranted(drafted) ? t('reviewGrant') : t('grantIt', { login })}
    </Button>
  );
}

/** What can be done about a call. Render it only for those who may view the registry. */
export function CallActions({ entry }: { entry: JournalEntry }): ReactNode {
  const registry = useSavedRegistry();
  const [maySave, mayReadCode] = [useRight('saveRegistry'), useRight('readModules')];
  const { verdict } = entry;
  const hasSql = [useRight('selectSql'), useRight('executeSql')].includes(true);
  const isSql = hasSql && entry.unit === '' && [SQL_SELECT, SQL_EXECUTE].includes(entry.command);
  const tool = findTool(registry, entry.unit);
  const target = findCallTarget(registry, entry);
  const showTool = (): void => (target ? reveal('commands', target.commandId) : tool && reveal('nodes', tool.id));
  const action = (label: string, run: () => void): ReactNode => (
    <Button variant="outlined" onClick={run}>
      {label}
    </Button>
  );
  return (
    <>
      {verdict === 'not_granted' && maySave && target && <GrantAction entry={entry} commandId={target.commandId} />}
      {verdict === 'no_right' && action(t('openAccess'), () => showPerson(userHolder(entry.userId)))}
      {verdict === 'unknown_tool' && action(t('openCatalog'), () => navigate({ screen: 'tools' }))}
      {MISUNDERSTOOD.includes(verdict) && maySave && tool && action(t('editDescription'), showTool)}
      {(verdict === 'crashed' || verdict === 'timed_out') &&
        mayReadCode &&
        tool &&
        action(t('openModule'), () => {
          showTool();
          openModule(tool.unit);
        })}
      {(target || isSql) && action(t('openInConsole'), () => reopen(entry))}
    </>
  );
}
