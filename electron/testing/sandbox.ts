import type { Outcome } from '../../shared/call/outcome.ts';
import type { TestStore } from './testStore.ts';

export function rowsOf(outcome: Outcome, table: string) {
  const jsonl = outcome.kind === 'answer' ? outcome.tables.find(({ name }) => name === table)?.jsonl : undefined;
  if (!jsonl) throw new Error(`No table ${table} in ${JSON.stringify(outcome)}`);
  return Buffer.from(jsonl)
    .toString()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** The message of an answer or the text of a crash. */
export function wordsOf(outcome: Outcome) {
  return outcome.kind === 'answer' ? outcome.message : outcome.text;
}

let count = 0;

/** Runs pieces of PHP as real commands of a store. In them `$m` is `MELBIS()`, and the first line is line 4. */
export function sandboxOf(shop: TestStore) {
  const add = async (body: string, fields: Record<string, string> = {}) => {
    const stem = `sample_agent_n${++count}`;
    await shop.addTool(stem, {
      commands: { CmdTry: fields },
      php: `function CmdTry($userId, $mParam) { $m = MELBIS();\n${body}\n}`,
    });
    return stem.toUpperCase();
  };
  const run = async (body: string, options: Parameters<TestStore['run']>[3] = {}) =>
    shop.run(await add(body), 'CmdTry', {}, options);
  return {
    add,
    run,
    /** What the code returns. A crash is thrown. */
    async value(body: string, options: Parameters<TestStore['run']>[3] = {}) {
      const outcome = await run(
        `return ['result' => true, 'detail' => ['value' => (function () use ($m, $userId) { ${body} })()]];`,
        options,
      );
      if (outcome.kind === 'crash' || !outcome.result) throw new Error(wordsOf(outcome));
      return JSON.parse(outcome.detail).value;
    },
  };
}
