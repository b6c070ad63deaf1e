import { uniqBy } from 'es-toolkit';
import { addressOf } from '../registry/registry.ts';
import { phpKey } from '../units/outline.ts';

export type NamedCommand = { name: string; descr: string };

/** A function with its comment. `body` is indented here. */
export function functionText(name: string, about: string, body: string): string {
  const comment = (about.split('\n', 1)[0] ?? '').replaceAll('*/', '* /').trim();
  const indented = body.replace(/^(?=.)/gm, '    ');
  return `${comment && `/** ${comment} */\n`}function ${name}($mUserId, $mParam)\n{\n${indented}\n}\n`;
}

/** It refuses, so that an agent never takes an unwritten command for one that worked. */
export function unwrittenCommand(name: string, about = ''): string {
  return functionText(
    name,
    about,
    `return [\n    'result'  => false,\n    'message' => '${name} is not written yet'\n];`,
  );
}

export function unwrittenCommands(commands: readonly NamedCommand[]): string[] {
  return uniqBy(commands, ({ name }) => phpKey(name))
    .filter(({ name }) => /^[A-Za-z_]\w*$/.test(name))
    .map(({ name, descr }) => unwrittenCommand(name, descr));
}

export function moduleText(unit: string, blocks: readonly string[]): string {
  return [`<?php\n\nnamespace ${addressOf(unit)};\n`, ...blocks].join('\n');
}

export const FIRST_COMMAND = { name: 'CmdHello', descr: 'Answers with a greeting and the id of the employee.' };

/** A module with a function for each command, or with one that works where the tool has no commands yet. */
export function skeletonModule(unit: string, commands: readonly NamedCommand[]): string {
  const greeting =
    "return [\n    'result'  => true,\n    'message' => 'Hello',\n    'detail'  => ['user_id' => $mUserId]\n];";
  return moduleText(
    unit,
    commands.length > 0
      ? unwrittenCommands(commands)
      : [functionText(FIRST_COMMAND.name, FIRST_COMMAND.descr, greeting)],
  );
}
