import { type AgentReport, type AgentRoute, agentLaunch } from '../../shared/agentLaunch.ts';
import type { HostContext } from '../host/handlers.ts';
import { cliLauncher } from '../launcher.ts';

export const connectHandlers = {
  async 'connect.check'({ route }: { route: AgentRoute }, { opened }: HostContext): Promise<AgentReport> {
    const { checkAgent } = await import('./checkAgent.ts');
    return checkAgent(agentLaunch(cliLauncher(), opened().client.place, route));
  },
};
