import type { Command } from 'commander';
import type { Finding } from '../../../shared/check/finding.ts';
import { withClient } from './connect.ts';
import { lineOf } from './terminal.ts';

function asJson({ level, unit, message, code, file, at, values }: Finding): object {
  const { command, field } = values;
  return {
    level,
    unit,
    message,
    code,
    file: file && `units/${file}`,
    line: at?.line,
    column: at?.column,
    command,
    field,
  };
}

/** `file:line:column: level: message`, which terminals and editors turn into a link. */
function asLine({ level, unit, message, file, at }: Finding): string {
  const place = file ? [`units/${file}`, at?.line, at?.column].filter(Boolean).join(':') : unit || 'registry';
  return lineOf(`${place}: ${level}: ${message}`);
}

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('check the registry against the modules; exits with 1 if there is an error')
    .option('--json', 'print {"findings": [...]} for programs')
    .action((options: { json?: boolean }, command: Command) =>
      withClient(command, async (client, signal) => {
        const findings = await client.call('units.check', {}, { signal });
        if (options.json) console.log(JSON.stringify({ findings: findings.map(asJson) }, null, 2));
        else if (findings.length > 0) console.log(findings.map(asLine).join('\n'));
        const errors = findings.filter(({ level }) => level === 'error').length;
        console.error(
          findings.length === 0 ? 'No problems.' : `${errors} error(s), ${findings.length - errors} warning(s).`,
        );
        if (errors > 0) process.exitCode = 1;
      }),
    );
}
