import type { Command } from 'commander';
import type { HostProblem } from '../../../shared/api/session.ts';
import type { Finding } from '../../../shared/check/finding.ts';
import { withClient } from './connect.ts';
import { lineOf } from './terminal.ts';

function asJson({ level, unit, message, code, file, at, values }: Finding): object {
  const { command, field, host } = values;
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
    host,
  };
}

/** `file:line:column: level: message`, which terminals and editors turn into a link. */
function asLine({ level, unit, message, file, at, fixes }: Finding): string {
  const place = file ? [`units/${file}`, at?.line, at?.column].filter(Boolean).join(':') : unit || 'registry';
  const offers = fixes.map((fix) =>
    fix.kind === 'allowHost' ? ` Run: toolroom web allow ${fix.unit} ${fix.host}` : '',
  );
  return lineOf(`${place}: ${level}: ${message}${offers.join('')}`);
}

function hostAsJson({ level, code, message, statement }: HostProblem): object {
  return { level, unit: '', message: message.en, code, statement };
}

function hostAsLines({ level, message, statement }: HostProblem): string[] {
  const advice = statement ? [`  Ask the database's administrator to run: ${statement}`] : [];
  return [`database: ${level}: ${message.en}`, ...advice].map((line) => lineOf(line));
}

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('check the database login, and the registry against the modules; exit 1 if there is an error')
    .option('--json', 'print {"findings": [...]} for programs')
    .action((options: { json?: boolean }, command: Command) =>
      withClient(command, async (client, signal) => {
        const ofHost = await client.call('session.hostProblems', {}, { signal });
        const ofUnits = await client.call('units.check', {}, { signal });
        const findings = [...ofHost, ...ofUnits];
        if (options.json)
          console.log(JSON.stringify({ findings: [...ofHost.map(hostAsJson), ...ofUnits.map(asJson)] }, null, 2));
        else if (findings.length > 0) console.log([...ofHost.flatMap(hostAsLines), ...ofUnits.map(asLine)].join('\n'));
        const errors = findings.filter(({ level }) => level === 'error').length;
        console.error(
          findings.length === 0 ? 'No problems.' : `${errors} error(s), ${findings.length - errors} warning(s).`,
        );
        if (errors > 0) process.exitCode = 1;
      }),
    );
}
