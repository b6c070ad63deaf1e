import { parseFieldType } from '../registry/fields.ts';
import { checkFields, type DeclaredField, type FieldProblem, type ModuleField } from './checkFields.ts';

// The registry's checks of a call. The engine applies them, and the review predicts with them.

/** A command of the called tool, and whether the caller holds it. */
export type OfferedCommand = { id: number; name: string; isGranted: boolean; fields: readonly DeclaredField[] };

/** The module's file name that an address stands for, in lower case. */
export function unitFileOf(address: string): string {
  return `${address
    .trim()
    .toLowerCase()
    .replace(/\.php$/, '')}.php`;
}

/** Nothing keeps stored names unique, and namesakes are one PHP function, so a grant of any of them counts. */
export function chooseCommand<Command extends OfferedCommand>(
  commands: readonly Command[],
  asked: string,
): Command | undefined {
  const name = asked.trim();
  const namesakes = commands.filter((one) => one.name.toLowerCase() === name.toLowerCase()).sort((a, b) => a.id - b.id);
  const granted = namesakes.filter((one) => one.isGranted);
  return granted.find((one) => one.name === name) ?? granted[0] ?? namesakes[0];
}

function filesProblemOf({ name, fields }: OfferedCommand, count: number): string | undefined {
  const field = fields.find(({ type }) => parseFieldType(type)?.base === 'files');
  if (!field && count > 0) return `The command [${name}] takes no files - call it without them`;
  if (field?.required && count === 0)
    return `The command [${name}] carries the files themselves - attach them under files. ${field.descr}`.trim();
  return undefined;
}

export type CheckedCall = { fields: ModuleField[]; problems: FieldProblem[]; filesProblem: string | undefined };

/** Checks a call's fields and attachments. Without `params`, only the attachments. */
export function checkCall(
  command: OfferedCommand,
  params: Record<string, unknown> | undefined,
  fileCount: number,
): CheckedCall {
  const checked = params ? checkFields(command.name, command.fields, params) : { fields: [], problems: [] };
  return { ...checked, filesProblem: filesProblemOf(command, fileCount) };
}
