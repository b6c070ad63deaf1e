import { z } from 'zod';
import { repositoryApi, type WholeRecord } from '../../shared/api/repository.ts';
import { effectsView } from '../../shared/call/agentView.ts';
import type { Disk } from '../client/agentCall.ts';
import { type Family, storeTool, success } from './mcpTool.ts';
import { fitPage, nextPage, textOrSource, writeText } from './memoryTexts.ts';

const path = z.string().max(1000).optional();

async function inFiles(
  disk: Disk | undefined,
  output: string,
  { body, appendix, ...record }: WholeRecord,
): Promise<object> {
  const stem = `${record.topic}.${record.id}`;
  return {
    ...record,
    file: await writeText(disk, output, `${stem}.txt`, body),
    appendix_file: appendix === undefined ? undefined : await writeText(disk, output, `${stem}.appendix.txt`, appendix),
  };
}

export const repoFamily: Family = {
  rules: 'repo.md',
  isOffered: ({ store }) => store.tables.repository,
  tools: [
    storeTool({
      name: 'repo_list',
      description: "Lists the sections of the agents' shared working data that are open to you.",
      input: repositoryApi['repo.list'].input,
      rights: ['listSections'],
      effect: 'reads',
      async run({ client }) {
        const answer = await client.call('repo.list', {});
        const note =
          answer.repos.rows.length === 0 ? 'No section of the repository is open to you in this store.' : undefined;
        return success(answer, note);
      },
    }),
    storeTool({
      name: 'repo_read',
      description: "Reads a section's topics, a topic's history, or records.",
      input: repositoryApi['repo.read'].input.extend({ output: path.describe('A folder for the texts') }),
      rights: ['readSections'],
      effect: 'reads',
      async run({ client, disk }, { output, ...input }) {
        const answer = await client.call('repo.read', input);
        if ('missed' in answer) {
          const records = output
            ? await Promise.all(answer.records.map((one) => inFiles(disk, output, one)))
            : answer.records;
          return success({ ...answer, records });
        }
        if ('records' in answer) {
          const records = fitPage(answer.records);
          return success({ ...answer, records }, nextPage(answer, records));
        }
        if (answer.total === 0 && input.find)
          return success(answer, `No topic of the section matches [${input.find}].`);
        const topics = fitPage(answer.topics);
        return success({ ...answer, topics }, nextPage(answer, topics));
      },
    }),
    storeTool({
      name: 'repo_write',
      description: 'Creates, changes or removes a topic, or adds a record to one.',
      input: repositoryApi['repo.write'].input.extend({ body_source: path, appendix_source: path }),
      rights: ['writeSections'],
      effect: 'writes',
      async run({ client, disk }, { body_source: bodySource, appendix_source: appendixSource, ...input }) {
        const body = await textOrSource(disk, 'body', input.body, bodySource);
        const appendix = await textOrSource(disk, 'appendix', input.appendix, appendixSource);
        const { value, ...effects } = await client.call('repo.write', { ...input, body, appendix });
        return success({ ...value, ...effectsView(effects) });
      },
    }),
  ],
};
