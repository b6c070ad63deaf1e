import { addressOf } from '../../../shared/registry/registry.ts';
import { nearestName } from '../../../shared/util/nearest.ts';
import { isSendNote, sentWarning, withoutSends } from '../../../shared/web/requests.ts';
import { type Changes, isUnchanged } from '../../../shared/writes/changes.ts';

// The protocol's own sentences. Agents and their prompts may match on how these begin.

export const GRANT_PLACE = 'Development -> AI Components';

export function noSuchTool(address: string): string {
  return `ACCESS_DENIED: no such tool: ${addressOf(address)}`;
}

export function unknownCommand(command: string, known: readonly string[]): string {
  const nearest = nearestName(command, known);
  return `Unknown command [${command}]. The tool has: ${known.join(', ') || 'no commands yet'}${nearest ? `. Did you mean [${nearest}]?` : ''}`;
}

export function notGranted(command: string, path: string): string {
  return `The command [${command}] of the tool [${path}] is not granted to you. The owner grants it in ${GRANT_PLACE}, or in Toolroom under Access`;
}

export function filesGone(count: number, command: string): string {
  return `The ${count} file(s) sent with this call are gone: the command [${command}] did not take them.`;
}

/** Joins sentences that may or may not end in a full stop. */
export function sentences(parts: readonly string[]): string {
  return parts
    .filter(Boolean)
    .reduce((text, part) => (text ? `${text}${/[.!?]$/.test(text) ? '' : '.'} ${part}` : part), '');
}

/** What the caller is told of work that was not to stay. `left` is undefined while the taking back must wait. */
export function takenBack(left: Changes | undefined, unrecorded: readonly string[] = []): string {
  const sends = unrecorded.filter(isSendNote);
  if (sends.length === 0) return writesTakenBack(left);
  const rest = left && withoutSends(left);
  return sentences([
    `It had already sent ${sentWarning(sends)}`,
    rest && isUnchanged(rest) ? 'The store itself is as it was' : writesTakenBack(rest),
  ]);
}

function writesTakenBack(left: Changes | undefined): string {
  if (!left)
    return 'What was written could not be taken back yet, and will be as soon as it can; see Activity before you repeat it';
  if (isUnchanged(left)) return 'Nothing was changed: what had been written was taken back';
  const files = left.files.written + left.files.removed;
  const stays = [
    ...left.tables.map(({ table }) => `rows of ${table} that others have changed or used since`),
    ...(files > 0 ? [`${files} file(s)`] : []),
    ...(left.unrecorded ?? []),
  ];
  return `What had been written was taken back, except for ${stays.join(', ')}; see Activity`;
}
