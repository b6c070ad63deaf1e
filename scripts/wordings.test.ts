import { readdirSync, readFileSync } from 'node:fs';
import { type Expression, parseSync, Visitor } from 'oxc-parser';
import { expect, test } from 'vitest';

/** What is refused here is read only by an agent, a module or the terminal. */
const ENGLISH_ONLY = [
  /^electron\/(cli|mcp|testing)\//,
  /^electron\/client\/(?!remote)/,
  /^electron\/core\/(engine|tools|methods|proposals|queries|sql|writes)\//,
  /^electron\/core\/(store\/(adoptFolder|init|prefixes)|schema\/positions)\.ts/,
  /^electron\/core\/(\w+\/agent[A-Z]|memory\/visibleNotes|repository\/sections|keys\/identify)/,
  /^shared\/util\/refusal\.ts/,
  /^electron\/(http\/listen|server\/mcpEndpoint)\.ts/,
];

function isPlainText(node: Expression, source: string): boolean {
  if (node.type === 'ConditionalExpression')
    return [node.consequent, node.alternate].some((each) => isPlainText(each, source));
  if (node.type === 'Identifier') return new RegExp(`\\b${node.name}(: string\\b| =\\s+['"\`])`).test(source);
  if (node.type === 'MemberExpression') return /\.message$/.test(source.slice(node.start, node.end));
  if (node.type === 'CallExpression')
    return /^messageOf$|\.join$/.test(source.slice(node.callee.start, node.callee.end));
  return ['Literal', 'TemplateLiteral', 'BinaryExpression'].includes(node.type);
}

function plainRefusals(file: string, source: string): string[] {
  const found: string[] = [];
  new Visitor({
    NewExpression({ callee, arguments: [code, text], start, end }) {
      if (callee.name !== 'Refusal' || code.value === 'cancelled') return;
      if (isPlainText(text, source)) found.push(`${file}: ${source.slice(start, end).replace(/\s+/g, ' ')}`);
    },
    ImportSpecifier({ imported }) {
      if (imported.name === 'refuse') found.push(`${file}: refuse takes plain text`);
    },
  }).visit(parseSync(file, source).program);
  return found;
}

test('a refusal in plain text is found', () => {
  const source =
    "const hint = 'No'; new Refusal('denied', hint); new Refusal('busy', `No`); new Refusal('busy', say.no);";
  expect(plainRefusals('sample.ts', source)).toHaveLength(2);
});

test('every refusal that a person can meet in the window is worded in its languages', () => {
  const files = ['shared', 'electron', 'demo']
    .flatMap((root) =>
      readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => `${root}/${name.replaceAll('\\', '/')}`),
    )
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !ENGLISH_ONLY.some((pattern) => pattern.test(file)));
  expect(files.flatMap((file) => plainRefusals(file, readFileSync(file, 'utf8')))).toEqual([]);
});
