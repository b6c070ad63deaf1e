import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { shippedPath } from '../electron/base/paths.ts';
import { createProgram } from '../electron/cli/program.ts';
import { archiveLimits } from '../shared/archive/archive.ts';
import { FINDINGS } from '../shared/check/finding.ts';
import { inMegabytes, limits } from '../shared/util/limits.ts';

// Regenerate the lists with: npx vitest run manual -u

async function expectList(page: string, lines: string[]) {
  const path = shippedPath(`docs/${page}.md`);
  const marked = /(<!-- generated: \w+ -->\n).*(<!-- end -->)/s;
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(marked);
  await expect(text.replace(marked, (_, start, end) => `${start}${lines.join('\n')}\n\n${end}`)).toMatchFileSnapshot(
    path,
  );
}

const LIMITS: Record<keyof typeof limits, string> = {
  paramsBytes: "A call's fields",
  paramsDepth: "Levels of nesting in a call's fields",
  attachments: 'Attachments in a call',
  attachmentBytes: "Total size of a call's attachments",
  answerBytes: 'The rows of one query, or the tables of an answer',
  detailBytes: 'An answer without its tables',
  printedBytes: 'Printed text that is kept from a call',
  listEntries: "Entries in one list of an API request, other than a call's fields",
  requestValues: 'Values in an API request',
  mcpMessageBytes: 'An MCP message over stdio',
  mcpRequestBytes: 'An MCP request over HTTP',
  mcpRequestObjects: 'JSON objects in an MCP request over HTTP',
  inlineAttachmentBytes: 'Attachments in an MCP request over HTTP',
  keptRowsBytes: 'Rows kept for `tool_rows`, for one caller',
  keptRowsMs: 'How long rows are kept for `tool_rows`',
  sheetBytes: 'A spreadsheet for a `jsonl` field',
  sheetUnpackedBytes: 'A spreadsheet, once unpacked',
  sheetRows: 'Rows in a spreadsheet',
  sheetMemoryBytes: 'Memory to read a spreadsheet',
  sheetMs: 'Time to read a spreadsheet',
  poolSteps: 'Steps in a pool',
  schedules: 'Schedules in a store',
  scheduleBytes: "One schedule's fields",
  sqlBytes: 'A pool of SQL steps',
  sqlTokens: 'Words and symbols in one statement of an SQL pool',
  sqlReadMs: 'Time for one select in an SQL pool',
  rehearsalRowsPerTable: 'Rows of a table that a rehearsal copies whole',
  webRequests: 'Requests to the web in a call',
  webRedirects: 'Redirects of one web request',
  webBodyBytes: 'The body of one web request, or one answer once unpacked',
  webCallBytes: "Total size of a call's answers from the web",
  downloadMs: 'Time to fetch a file from a URL',
};

const ARCHIVE_LIMITS: Record<keyof typeof archiveLimits, string> = {
  bytes: 'An archive',
  unpackedBytes: 'An archive, once unpacked',
  fileBytes: 'One file in an archive',
  entries: 'Entries in an archive',
  rows: 'Folders, tools, commands and fields in an archive',
  depth: 'Levels of folders in an archive',
};

function amount(name: string, value: number) {
  if (/bytes$/i.test(name)) return value < 2 ** 20 ? `${value / 1024} KB` : inMegabytes(value);
  if (name.endsWith('Ms')) return value < 3_600_000 ? `${value / 1000} seconds` : `${value / 3_600_000} hours`;
  return value.toLocaleString('en');
}

test('the manual has the limits that the code holds', async () => {
  const labels: Record<string, string> = { ...LIMITS, ...ARCHIVE_LIMITS };
  const rows = Object.entries({ ...limits, ...archiveLimits }).map(
    ([name, value]) => `| ${labels[name]} | ${amount(name, value)} |`,
  );
  await expectList('limits', ['| What | Limit |', '|---|---|', ...rows]);
});

test("the manual has Check's codes", async () => {
  const codes = (level: string) =>
    Object.entries(FINDINGS)
      .flatMap(([code, [its]]) => (its === level ? `\`${code}\`` : []))
      .join(', ');
  await expectList('workbench', [`- **Errors:** ${codes('error')}.`, `- **Warnings:** ${codes('warning')}.`]);
});

function commandRows(command: Command, path: string[]): string[] {
  if (command.commands.length > 0) return command.commands.flatMap((sub) => commandRows(sub, [...path, sub.name()]));
  const args = command.registeredArguments.map((arg) => (arg.required ? `<${arg.name()}>` : `[${arg.name()}]`));
  const options = command.options
    .map(({ flags, long, argChoices }) => (argChoices ? `${long} ${argChoices.join('|')}` : flags))
    .map((usage) => `\`${usage.replaceAll('|', '\\|')}\``);
  return [`| \`${[...path, ...args].join(' ')}\` | ${command.description()} | ${options.join(', ')} |`];
}

test('the manual has the commands of the command line', async () => {
  await expectList('cli', ['| Command | Use it to | Options |', '|---|---|---|', ...commandRows(createProgram(), [])]);
});

test('every link of the manual leads somewhere, and every picture is used', () => {
  const inFolder = (folder: string) =>
    readdirSync(shippedPath(folder)).map((name) => resolve(shippedPath(folder), name));
  const anchorsOf = (path: string) =>
    [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...inFolder('.'), ...inFolder('docs')]
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
        page,
        target: file ? resolve(dirname(page), file) : page,
        anchor,
      })),
    );
  expect(
    links.filter(({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))),
  ).toEqual([]);
  expect(inFolder('docs/images').filter((image) => !links.some(({ target }) => target === image))).toEqual([]);
});
