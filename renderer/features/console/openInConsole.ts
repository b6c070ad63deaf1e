import type { Attachment } from '../../../shared/api/tools.ts';
import type { RowsSource } from '../../../shared/sheets/mapping.ts';
import { type Address, findCallTarget, findTool } from '../../model/draft/callTarget.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { navigate } from '../../model/navigation.ts';
import { notify, notifyError } from '../../platform/notify.tsx';
import { queryClient } from '../../platform/queryClient.ts';
import { t } from './messages.ts';
import { t as sqlText } from './sql/messages.ts';
import { textOfCall } from './sql/pool.ts';
import { callAs, useConsole, useSql } from './state.ts';

type Call = Address & {
  /** JSON text. Without it the form stays as it is. */
  params?: string;
  files?: Attachment[];
  rowsSource?: RowsSource;
  /** What the call had besides. Masked fields are added to it. */
  notKept?: string[];
  /** Null for the person at the keyboard. Without it the chosen employee stays. */
  asUserId?: number | null;
};

function openSql(params: string | undefined, asUserId?: number | null): void {
  const text = textOfCall(params ?? '');
  if (text === undefined) {
    notify(sqlText('notKept'), { tone: 'warning' });
    return;
  }
  useSql.setState({ text, big: false });
  if (asUserId !== undefined) callAs(asUserId);
  useConsole.setState({ tab: 'sql' });
  navigate({ screen: 'tools', isConsoleOpen: true });
}

/** Shows a command in the console, ready to be called. `unit` is a module's file name or its address. */
export async function openInConsole({ params, files = [], notKept = [], asUserId, ...address }: Call): Promise<void> {
  if (address.unit === '') return openSql(params, asUserId);
  try {
    const registry = await queryClient.ensureQueryData(registryQuery);
    const target = findCallTarget(registry, address);
    const toolId = findTool(registry, address.unit)?.id;
    if (toolId !== undefined)
      navigate({ screen: 'tools', toolId, commandId: target?.commandId ?? null, isConsoleOpen: true });
    if (!target)
      return notify(t('notInRegistry', { unit: address.unit, command: address.command }), { tone: 'warning' });
    if (params !== undefined)
      await (await import('./form/fillForm.ts')).fillForm(target, params, files, notKept, address.rowsSource);
    if (asUserId !== undefined) callAs(asUserId);
    useConsole.setState({ tab: 'call' });
  } catch (error) {
    notifyError(error);
  }
}
