import type { Client } from 'ssh2';
import { Refusal } from '../../shared/util/refusal.ts';
import type { PhpBuild } from './bundle.ts';
import { quote, runScript } from './shell.ts';
import { say } from './wordings.ts';

/** Sets `$home` to Toolroom's folder on the host. Root's own home is closed to the store's owner. */
export const findHome = `[ "$(id -u)" = 0 ] && home=/var/lib/toolroom || home=$HOME/.toolroom
home=\${TOOLROOM_SSH_HOME:-$home}`;

const DESCRIBE_NODE =
  'const [major, minor] = process.versions.node.split(".");' +
  '(major == 20 ? minor < 19 : major * 1000 + +minor < 22012) ? "" : "Suspending" in WebAssembly ? "jspi" : "asyncify"';

/** How Toolroom will run beside the store: in Docker on `network` if that is set, and otherwise under the host's Node. */
export type Plan = { folder: string; home: string; uid: number; gid: number; build: PhpBuild; network?: string };

function surveyScript(folder: string): string {
  return `${findHome}
cd ${quote(folder)} && [ -r config.json ] || exit 0
echo
echo "folder=$(pwd -P)"
echo "home=$(readlink -m "$home")"
echo "self=$(id -u)"
echo "owner=$(stat -Lc %u:%g units 2>/dev/null || stat -c %u:%g .)"
echo "node=$(node -p ${quote(DESCRIBE_NODE)} 2>/dev/null)"
grep -Eq '"MELBIS_DB_HOST_NAME" *: *"(localhost|127[.])' config.json && echo "isDatabaseLocal=yes"
command -v docker >/dev/null || exit 0
networks=$(docker ps --filter "volume=$(pwd -P)" --format '{{.Networks}}') && echo docker=works || echo docker=refuses
echo "networks=$networks"`;
}

/** A relative path starts at the login's home, as `~` does. */
function cleanFolder(typed: string): string {
  const path = typed.trim().replace(/(^|\/)config\.json$/, '$1');
  return path.startsWith('/') ? path : `./${path.replace(/^~(\/|$)/, '')}`;
}

/** Finds the store, and a way to run beside it as the owner of its files. It changes nothing. */
export async function survey(client: Client, host: string, typedFolder: string): Promise<Plan> {
  if (/\p{Cc}/u.test(typedFolder.trim())) throw new Refusal('no_connection', say.noStore(host, typedFolder));
  const { status, stdout, stderr } = await runScript(client, surveyScript(cleanFolder(typedFolder)));
  if (status !== 0) throw new Refusal('no_connection', say.noShell(host, (stderr || stdout).trim()));
  const facts = Object.fromEntries([...stdout.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]));
  const { folder, home = '', self, owner = '', node, docker, networks = '' }: Record<string, string> = facts;
  if (!folder) throw new Refusal('no_connection', say.noStore(host, typedFolder));
  if (`${home}/`.startsWith(`${folder}/`)) throw new Refusal('no_connection', say.homeInStore(home));
  const [uid = 0, gid = 0] = owner.split(':').map(Number);
  const plan = { folder, home, uid, gid };
  // A site in a container names its database as only that container's network knows it.
  const network = facts.isDatabaseLocal ? undefined : networks.split(',')[0] || undefined;
  const mayBeOwner = self === '0' || Number(self) === uid;
  if (node && mayBeOwner && !network) return { ...plan, build: node as PhpBuild };
  if (docker === 'works') return { ...plan, build: 'asyncify', network: network ?? 'host' };
  if (docker === 'refuses') throw new Refusal('no_connection', say.noDockerRight(host, stderr.trim()));
  throw new Refusal('no_connection', node ? say.notOwner(folder) : say.noRuntime(host));
}
