import type { Place } from '../units/outline.ts';

/** Every kind of finding with its English text. An error is what would fail a call. */
export const FINDINGS = {
  badRow: ['error', '{{row}}: {{problem}}'],
  oddRow: ['warning', '{{row}}: {{problem}}'],
  unreadable: ['error', '{{problem}}'],
  badManifest: ['error', '{{problem}}'],
  syntax: ['error', 'PHP cannot compile this: {{problem}}'],
  moduleMissing: ['error', 'The module units/{{file}} does not exist. Create it, or correct its name in the tool.'],
  libraryMissing: [
    'error',
    'The manifest includes {{library}}, which is not in units/. Add the file, or take it out of the manifest.',
  ],
  libraryBroken: ['error', 'The library {{library}} cannot be loaded, so every call of this tool fails. Repair it.'],
  wrongNamespace: ['error', 'The module must declare "namespace {{expected}};", or its commands are not found.'],
  functionMissing: ['error', 'The command {{command}} has no function in the module. Write it, or delete the command.'],
  tooManyArguments: [
    'error',
    '{{command}} demands {{number}} arguments, but a command is given four: the employee, the fields, the signed-in user and the principal.',
  ],
  unknownFunction: ['error', '{{library}} has no function {{name}}. Check the spelling.'],
  unknownAlias: ['error', 'No loaded file declares {{name}}. Include its library and name it in a "use" line.'],
  undefinedFunction: ['error', 'Neither PHP here nor a loaded file has a function {{name}}. Check the spelling.'],
  tooFewArguments: ['error', '{{name}} is given too few arguments. It takes ({{signature}}).'],
  declaredTwice: [
    'error',
    'Both {{first}} and {{second}} declare {{name}}, so every call fails. Rename one, or load only one.',
  ],
  notUtf8: [
    'warning',
    'The file is not UTF-8, so it cannot be opened here, and its texts may break an answer. Save it in UTF-8.',
  ],
  unknownMethod: ['warning', 'Toolroom has no MELBIS()->{{name}}, so a call that reaches it fails here.'],
  hostNotAllowed: [
    'warning',
    'The code names {{host}}, which {{unit}} may not reach. A call fails there until the owner allows it.',
  ],
  notRegistered: ['warning', '{{name}} is not a command of the tool, so no agent can call it. Register or rename it.'],
  fieldUndeclared: ['warning', '{{command}} reads the field {{field}}, which it does not declare, so it never comes.'],
  defaultOnUpdate: [
    'warning',
    'The field {{field}} of {{command}} has a default, so a call that leaves it out overwrites the stored value.',
  ],
  noConfirmation: ['warning', '{{command}} deletes on the first call. Give it a confirming field, such as apply.'],
  toolUndescribed: ['warning', 'The tool has no description, so an agent cannot tell when to use it.'],
  commandUndescribed: ['warning', 'The command {{command}} has no description for the agent.'],
  fieldUndescribed: ['warning', 'The field {{field}} of {{command}} has no description for the agent.'],
  undeclared: ['warning', 'Undeclared: the code calls {{library}}, which the manifest does not include.'],
  unused: ['warning', 'Unused: the manifest includes {{library}}, but the code never calls it.'],
  aliasDiffers: ['warning', 'Alias differs: {{library}} publishes {{published}}, and here it is called {{alias}}.'],
  oneAliasOnly: ['warning', 'One alias only: the library publishes {{aliases}}. Keep one in its manifest.'],
  namespaceMissing: ['warning', 'Namespace missing: the library publishes {{alias}}, but declares no namespace.'],
} as const;

export type FindingCode = keyof typeof FINDINGS;

/** A change that would settle a finding. The window carries it out in its drafts, but saves a host at once. */
export type Fix =
  | { kind: 'setNamespace'; name: string }
  | { kind: 'addFunction'; name: string }
  | { kind: 'respell'; from: string; to: string }
  | { kind: 'renameAlias'; from: string; to: string }
  | { kind: 'include' | 'exclude'; library: string }
  | { kind: 'use'; library: string; namespace: string; alias: string }
  | { kind: 'registerCommand'; toolId: number; name: string }
  | { kind: 'declareField'; commandId: number; name: string }
  | { kind: 'allowHost'; unit: string; host: string }
  | { kind: 'clearDefault'; fieldId: number };

export type Finding = {
  level: 'error' | 'warning';
  code: FindingCode;
  /** The address of the tool or library. Empty for a row that belongs to no tool. */
  unit: string;
  message: string;
  values: Record<string, string>;
  /** The file of `units/` to open for it. Absent where the registry is what must change. */
  file?: string;
  at?: Place;
  toolId?: number;
  commandId?: number;
  fixes: Fix[];
};

export type FindingSubject = Pick<Finding, 'unit' | 'file' | 'at' | 'toolId' | 'commandId'>;

export function finding(
  code: FindingCode,
  subject: FindingSubject,
  values: Finding['values'] = {},
  fixes: readonly (Fix | false | undefined)[] = [],
): Finding {
  const [level, template] = FINDINGS[code];
  const message = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] ?? '');
  return { level, code, message, ...subject, values, fixes: fixes.filter((fix): fix is Fix => Boolean(fix)) };
}
