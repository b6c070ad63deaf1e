import type { CallRequest } from '../../../shared/api/tools.ts';
import { checkCall } from '../../../shared/call/admission.ts';
import type { ModuleField } from '../../../shared/call/checkFields.ts';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { isRecord } from '../../../shared/registry/fields.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { MASK } from '../../../shared/util/secrets.ts';
import { requireLiveFolder, type Store } from '../store/store.ts';
import { type CheckedAttachment, checkAttachments } from './attachments.ts';
import { type CallLookup, commandNamesOf, pathOfTool } from './signature.ts';
import { noSuchTool, notGranted, sentences, unknownCommand } from './texts.ts';

/** An agent that reads a row and writes it back would put the mask in its secret's place. */
const HIDDEN_VALUE = new RegExp(`[:=]\\s*"?${MASK}["@&]`);
const HIDDEN_VALUE_SENT = `A field holds ${MASK}, which stands for a hidden secret and would overwrite it - leave that field out`;

/** A call that has passed everything that the registry can check. `unit` is the module's file name. */
export type Admitted = {
  verdict: 'admitted';
  unit: string;
  command: string;
  fields: ModuleField[];
  attachments: CheckedAttachment[];
};

export type TurnedAway = { verdict: Verdict; unit: string; command: string; message: string; busyTables?: string[] };

/** The object of fields, or why the text is not one. */
function parseParams(text: string): Record<string, unknown> | string {
  if (Buffer.byteLength(text) > limits.paramsBytes)
    return `The fields come to more than ${inMegabytes(limits.paramsBytes)} - send the rows in several calls`;
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : 'params is an object of fields, such as {"id": 1}';
  } catch (error) {
    return `params is not whole json (${messageOf(error)}) - send an object of fields`;
  }
}

/** Checks a call in the contract's order: address, command, grant, fields, files. Writes nothing. */
export async function admitCall(
  store: Store,
  { actor, signature }: CallLookup,
  request: CallRequest,
): Promise<Admitted | TurnedAway> {
  if (!signature)
    return { verdict: 'unknown_tool', unit: request.unit, command: request.command, message: noSuchTool(request.unit) };
  const { unit, command } = signature;
  const turnAway = (verdict: Verdict, message: string): TurnedAway => ({
    verdict,
    unit,
    command: command?.name ?? request.command,
    message,
  });
  if (!command) return turnAway('unknown_command', unknownCommand(request.command, await commandNamesOf(store, unit)));
  if (!command.isGranted)
    return turnAway('not_granted', notGranted(command.name, await pathOfTool(store, command.toolId)));

  const params = parseParams(request.params);
  if (typeof params === 'string') return turnAway('bad_fields', params);
  const { fields, problems, filesProblem } = checkCall(command, params, request.files.length);
  if (problems.length > 0)
    return turnAway('bad_fields', sentences([...problems.map(({ message }) => message), filesProblem ?? '']));
  if (filesProblem) return turnAway('bad_files', filesProblem);
  if (!request.rehearse && HIDDEN_VALUE.test(request.params)) return turnAway('bad_fields', HIDDEN_VALUE_SENT);

  const admitted: Admitted = { verdict: 'admitted', unit, command: command.name, fields, attachments: [] };
  if (request.files.length === 0) return admitted;
  try {
    if (!request.rehearse && !request.readOnly) requireLiveFolder(store);
    return { ...admitted, attachments: await checkAttachments(store, request.files, actor.id) };
  } catch (error) {
    if (error instanceof Refusal)
      return { ...turnAway('bad_files', error.message), busyTables: error.subject ? [error.subject] : [] };
    throw error;
  }
}
