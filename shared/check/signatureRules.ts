import { parseFieldType } from '../registry/fields.ts';
import { addressOf, type Field } from '../registry/registry.ts';
import { type PhpFunction, phpKey, qualifiedName } from '../units/outline.ts';
import { type Finding, type FindingSubject, finding } from './finding.ts';
import type { Linker } from './linker.ts';
import type { Signature, Tool } from './tools.ts';

const UPDATING = new Set(['update', 'edit', 'change', 'modify']);
const DELETING = new Set(['remove', 'delete', 'purge', 'erase', 'destroy']);
/** Links between rows, such as rights, are deleted without a confirming call. */
const SETS = new Set(['right', 'rights', 'link', 'links', 'key', 'keys', 'set', 'rate']);
/** `CmdChangeList` reads, whatever else its name says. */
const READING = new Set(['list', 'get', 'read', 'find', 'show', 'count', 'preview', 'log', 'history']);
const SET_TABLE = /_(right|set|link|rate)$|^(store_(info|param)|topic_store)$|^files_/;
const CONFIRMING = /^(apply|force|sure|yes|dry_?run|confirm\w*)$/i;
const SAYS_SECOND_CALL = /second call|confirm|втор\S* вызов|подтвер|друг\S* виклик|підтвер/i;
const SAYS_REFUSED = /\brefus|отказ|отклон|відмов|відхил/i;

function wordsOf(command: string): string[] {
  return command
    .replace(/^cmd/i, '')
    .split(/_|(?<=[a-z0-9])(?=[A-Z])/)
    .map(phpKey);
}

export function isNamedAsDeleting(command: string): boolean {
  const words = wordsOf(command);
  return !READING.has(words.at(-1) ?? '') && words.some((word) => DELETING.has(word));
}

function isConfirming(field: Field): boolean {
  // Older tools confirm with `recursive`, which elsewhere only widens the deletion.
  return CONFIRMING.test(field.name) || (field.name === 'recursive' && SAYS_SECOND_CALL.test(field.descr));
}

/** Whether its author meant no second call: it says `apply` by itself, or deletes only rows of sets. */
function deletesAtOnce(declared: PhpFunction, tool: Tool, linker: Linker): boolean {
  const loaded = linker.loaded(tool.unit);
  const calls = (linker.units.get(tool.unit)?.outline.calls ?? []).filter(
    ({ within }) => within === qualifiedName(declared),
  );
  if (declared.saysApply || calls.some(({ name }) => linker.functionIn(loaded, name)?.saysApply)) return true;
  const deleted = (declared.writes ?? []).filter(({ deletes }) => deletes).map(({ table }) => table);
  const tables = deleted.length > 0 ? deleted : calls.flatMap((call) => call.tables);
  return tables.length > 0 && tables.every((table) => SET_TABLE.test(table));
}

function* checkDelete(command: Signature, subject: FindingSubject, tool: Tool, linker: Linker): Generator<Finding> {
  if (command.fields.some(isConfirming) || wordsOf(command.name).some((word) => SETS.has(word))) return;
  // A command that refuses to delete a row in use needs no confirmation.
  if (SAYS_REFUSED.test(command.descr) || SET_TABLE.test(/\brows of (\w+)/.exec(command.descr)?.[1] ?? '')) return;
  const declared = linker.functionIn(linker.loaded(tool.unit), `${addressOf(tool.unit)}\\${command.name}`);
  if (declared && deletesAtOnce(declared, tool, linker)) return;
  // A field that the code never looks at would only seem to protect.
  const { reads = [], passes = [] } = declared?.params ?? {};
  const wouldHeed = reads.some(({ key }) => key === 'apply') || passes.some(({ key }) => key === null);
  yield finding('noConfirmation', subject, { command: command.name }, [
    wouldHeed && { kind: 'declareField', commandId: command.id, name: 'apply' },
  ]);
}

function* checkUpdate(command: Signature, subject: FindingSubject): Generator<Finding> {
  for (const field of command.fields) {
    if (field.default === '' || field.required || isConfirming(field) || !parseFieldType(field.type)) continue;
    yield finding('defaultOnUpdate', subject, { command: command.name, field: field.name }, [
      { kind: 'clearDefault', fieldId: field.id },
    ]);
  }
}

/** What an agent would stumble on in a tool's descriptions and fields. */
export function* checkSignatures(tool: Tool, linker: Linker): Generator<Finding> {
  const ofTool = { unit: addressOf(tool.unit), toolId: tool.id };
  if (tool.descr.trim() === '') yield finding('toolUndescribed', ofTool);
  for (const command of tool.commands) {
    const subject = { ...ofTool, commandId: command.id };
    if (command.descr.trim() === '') yield finding('commandUndescribed', subject, { command: command.name });
    for (const field of command.fields)
      if (field.descr.trim() === '')
        yield finding('fieldUndescribed', subject, { command: command.name, field: field.name });
    const words = wordsOf(command.name);
    if (READING.has(words.at(-1) ?? '')) continue;
    if (words.some((word) => UPDATING.has(word))) yield* checkUpdate(command, subject);
    if (isNamedAsDeleting(command.name)) yield* checkDelete(command, subject, tool, linker);
  }
}
