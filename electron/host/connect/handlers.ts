import { type AgentReport, type AgentRoute, agentLaunch, agentRemote } from '../../../shared/api/agentLaunch.ts';

import { serverAddress } from '../../../shared/transport/serverAddress.ts';
import { claudeDesktopFile } from './claudeDesktopFile.ts';
import { launcherFor, type OpenStore } from './launcherFor.ts';

type WithStore = { opened(): OpenStore };

export const connectHandlers = {
  async 'connect.check'({ route }: { route: AgentRoute }, { opened }: WithStore): Promise<AgentReport> {
    const { checkAgent, checkRemoteAgent } = await import('./checkAgent.ts');
    if (route.kind === 'url') return checkRemoteAgent(agentRemote(serverAddress(route.url), route.key));
    const { place, ...launcher } = launcherFor(opened());
    return checkAgent(agentLaunch(launcher, place, route));
  },

  'connect.claudeDesktopFile': (): Promise<string> => claudeDesktopFile(),
};
