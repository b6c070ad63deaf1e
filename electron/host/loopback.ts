import { randomBytes } from 'node:crypto';
import { isLoopbackName } from '../../shared/util/loopback.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { sha256 } from '../base/sha256.ts';
import { createHttpApp } from '../http/httpApp.ts';
import { listen } from '../http/listen.ts';
import type { Host } from './host.ts';
import { say } from './wordings.ts';

export type Loopback = {
  /** An address that lets one browser in, once. */
  newLink(): string;
  close(): Promise<void>;
};

/** Tokens are looked up by their hash, so that the time of a look-up tells nothing about them. */
function digest(token: unknown): string {
  return sha256(String(token));
}

function issue(known: Set<string>): string {
  const token = randomBytes(24).toString('base64url');
  known.add(digest(token));
  return token;
}

/** Serves the window to a browser on this computer, where other users and web pages can reach the port too. */
export async function serveOnLoopback(host: Host, port = 0): Promise<Loopback> {
  const links = new Set<string>();
  const browsers = new Set<string>();
  const app = createHttpApp({
    hostKind: 'local',
    allowsHost: (name) => isLoopbackName(URL.parse(`http://${name}`)?.hostname ?? ''),
    openMethods: {
      async 'auth.redeem'(link) {
        if (links.delete(digest(link))) return issue(browsers);
        throw new Refusal('signed_out', say.linkUsed);
      },
    },
    async authenticate({ token }) {
      if (browsers.has(digest(token))) return host.send;
      throw new Refusal('signed_out', say.needsLink);
    },
  });
  const listener = await listen(app, { host: '127.0.0.1', port });
  return {
    newLink: () => `http://127.0.0.1:${listener.port}/#token=${issue(links)}`,
    async close() {
      await listener.close();
      await host.quit();
    },
  };
}
