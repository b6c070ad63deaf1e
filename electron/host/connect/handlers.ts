import { type AgentReport, type AgentRoute, agentLaunch, agentRemote } from '../../../shared/api/agentLaunch.ts';
import { serverAddress } from '../../../shared/transport/serverAddress.ts';
import { cliLauncher } from '../../base/launcher.ts';
import type { Client } from '../../client/client.ts';

type WithStore = { opened(): { client: Client } };

export const connectHandlers = {
  async 'connect.check'({ route }: { route: AgentRoute }, { opened }: WithStore): Promise<AgentReport> {
    const { checkAgent, checkRemoteAgent } = await import('./checkAgent.ts');
    if (route.kind === 'url') return checkRemoteAgent(agentRemote(serverAddress(route.url), route.key));
    return checkAgent(agentLaunch(cliLauncher(), opened().client.place, route));
  },
};
