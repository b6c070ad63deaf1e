import { type AgentReport, type AgentRoute, agentLaunch } from '../../../shared/api/agentLaunch.ts';
import { cliLauncher } from '../../base/launcher.ts';
import type { Client } from '../../client/client.ts';

type WithStore = { opened(): { client: Client } };

export const connectHandlers = {
  async 'connect.check'({ route }: { route: AgentRoute }, { opened }: WithStore): Promise<AgentReport> {
    const { checkAgent } = await import('./checkAgent.ts');
    return checkAgent(agentLaunch(cliLauncher(), opened().client.place, route));
  },
};
