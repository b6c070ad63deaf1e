import { unwrittenCommand } from '../templates/skeleton.ts';
import { type Place, phpKey } from '../units/outline.ts';
import { scanPhp } from '../units/scanPhp.ts';
import type { Fix } from './finding.ts';

function changeLine(code: string, line: number, change: (text: string) => string): string {
  return code
    .split('\n')
    .map((text, index) => (index + 1 === line ? change(text) : text))
    .join('\n');
}

function replaceAt(code: string, { line, column, length }: Place, change: (text: string) => string): string {
  const [start, end] = [column - 1, column - 1 + length];
  return changeLine(code, line, (text) => text.slice(0, start) + change(text.slice(start, end)) + text.slice(end));
}

/** Puts a statement after the opening tag, or after the `declare` that must come first. */
function afterPrologue(code: string, statement: string): string {
  const prologue = /\bdeclare\s*\(\s*strict_types[^)]*\)\s*;/i.exec(code) ?? /<\?php\b/i.exec(code);
  if (!prologue) return `<?php\n\n${statement}\n${code}`;
  const end = prologue.index + prologue[0].length;
  return `${code.slice(0, end)}\n\n${statement}${code.slice(end)}`;
}

function setNamespace(code: string, name: string): string {
  const [declared] = scanPhp(code).namespaces;
  return declared ? replaceAt(code, declared.at, () => name) : afterPrologue(code, `namespace ${name};`);
}

function addUse(code: string, namespace: string, alias: string): string {
  const { uses, namespaces } = scanPhp(code);
  const taken = uses.find((use) => phpKey(use.alias ?? '') === phpKey(alias));
  if (taken) return replaceAt(code, taken.at, () => namespace);
  const statement = `use ${namespace} as ${alias};`;
  const anchor = uses[0] ?? namespaces[0];
  if (!anchor) return afterPrologue(code, statement);
  return changeLine(code, anchor.at.line, (text) => `${text}\n${uses[0] ? '' : '\n'}${statement}`);
}

function addFunction(code: string, name: string): string {
  if (scanPhp(code).functions.some((declared) => phpKey(declared.name) === phpKey(name))) return code;
  const isBraced = /^\s*(?:<\?php\s+)?namespace\s+[\w\\]+\s*\{/im.test(code);
  const body = code.trimEnd().replace(/\?>$/, '').trimEnd();
  const [before, after] = isBraced && body.endsWith('}') ? [body.slice(0, -1).trimEnd(), '}\n'] : [body, ''];
  return `${before}\n\n${unwrittenCommand(name)}${after}`;
}

function renameAlias(code: string, from: string, to: string): string {
  return code
    .replace(new RegExp(`(\\buse\\s[^;$]{1,300}?\\sas\\s+)${from}\\b`, 'i'), `$1${to}`)
    .replace(new RegExp(`(?<![\\w\\\\$'"])${from}(?=\\\\\\w)`, 'gi'), to);
}

/** The code, with plain line ends, after a fix. A fix that changes only the manifest or the registry leaves it as it is. */
export function fixCode(code: string, fix: Fix, at?: Place): string {
  switch (fix.kind) {
    case 'setNamespace':
      return setNamespace(code, fix.name);
    case 'addFunction':
      return addFunction(code, fix.name);
    case 'use':
      return addUse(code, fix.namespace, fix.alias);
    case 'renameAlias':
      return renameAlias(code, fix.from, fix.to);
    case 'respell':
      if (!at) return code;
      return replaceAt(code, at, (text) => {
        const start = text.lastIndexOf(fix.from);
        return start < 0 ? text : text.slice(0, start) + fix.to + text.slice(start + fix.from.length);
      });
    default:
      return code;
  }
}
