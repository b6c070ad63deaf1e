import { Argument, type Command } from 'commander';
import { SHOP_TOOL_NAMES, SHOP_TOOLS, type ShopTool } from '../../../shared/archive/shopTools.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { withClient } from './connect.ts';

export function addShopToolCommands(program: Command): void {
  program
    .command('add')
    .description("add the Orders or Products tool with its libraries; change none of the store's files")
    .addArgument(new Argument('<tools...>', 'one or both').choices(SHOP_TOOL_NAMES))
    .action((tools: ShopTool[], _options: object, command: Command) =>
      withClient(command, async (client, signal) => {
        const addresses = [...new Set(tools)].map((tool) => addressOf(SHOP_TOOLS[tool])).join(' and ');
        const summary = `Add ${addresses}`;
        const { transferred, differing } = await client.call('archive.add', { tools, summary }, { signal });
        console.log(
          transferred > 0
            ? `The store now has ${addresses}. To grant the commands, run "toolroom open" and go to Access.`
            : `The store has ${addresses} already. Nothing was changed.`,
        );
        if (differing > 0)
          console.error(
            'What the store had differs from this release, and was kept. See "toolroom compare --shipped".',
          );
      }),
    );
}
