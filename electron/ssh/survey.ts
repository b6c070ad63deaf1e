import type { Client } from 'ssh2';
import { Refusal } from '../../shared/util/refusal.ts';
import type { PhpBuild } from './bundle.ts';
import { quote, runScript } from './shell.ts';
import { say } from './wordings.ts';

/** Sets `$home` to Toolroom's folder on the host. Root's own home is closed to the store's owner. */
export const findHome = `[ "$(id -u)" = 0 ] && home=/var/lib/toolroom || home=$HOME/.toolroom
home=\${TOOLROOM_SSH_HOME:-$home}`;

export const NODE_IMAGE = 'node:22-slim';

/** Prints which PHP build this Node runs, and its path. It fails where the Node is too old. */
const DESCRIBE_NODE = `const [major, minor] = process.versions.node.split(".");
if (major == 20 ? minor < 19 : major * 1000 + +minor < 22012) process.exit(1);
"build=" + ("Suspending" in WebAssembly ? "jspi" : "asyncify") + "\\nnode=" + process.execPath`;

/** Where version managers and hosting panels put Node. Most of them add it to the path only for a person at a prompt. */
const NODE_FOLDERS = [
  '"$HOME"/.nvm/versions/node/*',
  '/usr/local/nvm/versions/node/*',
  '"$HOME"/.config/nvm/versions/node/*',
  '"$HOME"/.local/share/fnm/node-versions/*/installation',
  '"$HOME"/.local/share/mise/installs/node/*',
  '"$HOME"/.volta/tools/image/node/*',
  '"$HOME"/.asdf/installs/nodejs/*',
  '/opt/plesk/node/*',
  '/opt/cpanel/ea-nodejs*',
  '/opt/alt/alt-nodejs*/root/usr',
];

/** A profile may greet, ask or never end, so the login shell gets no input and little time. */
const FIND_NODE = `describe() { "$1" -p ${quote(DESCRIBE_NODE)} 2>/dev/null </dev/null; }
on_login_path() { timeout -s KILL 5 "$SHELL" -l -c 'echo; command -v node' 2>/dev/null </dev/null | grep '^/.*/node$'; }
describe node || describe "$(cd && on_login_path)" ||
  for place in ${NODE_FOLDERS.join(' ')}; do describe "$place/bin/node" && break; done`;

/** How Toolroom will run beside the store: under the host's own Node, or in Docker on a network. */
export type Plan = {
  folder: string;
  home: string;
  uid: number;
  gid: number;
  build: PhpBuild;
  /** The stamps of the keepers on this host, for any store. */
  keepers: string[];
} & ({ node: string } | { network: string; hasImage: boolean });

/** A site in a container names its database as only that container's network knows it, so the host's Node is no use there. */
function surveyScript(folder: string): string {
  return `${findHome}
cd ${quote(folder)} && [ -r config.json ] || exit 0
echo
echo "folder=$(pwd -P)"
echo "home=$(readlink -m "$home")"
echo keepers=$(cat "$home"/keepers/*/stamp 2>/dev/null)
echo "self=$(id -u)"
echo "owner=$(stat -Lc %u:%g units 2>/dev/null || stat -c %u:%g .)"
networks=
if command -v docker >/dev/null; then
  networks=$(docker ps --filter "volume=$(pwd -P)" --format '{{.Networks}}') && echo docker=works || echo docker=refuses
  docker image inspect ${NODE_IMAGE} >/dev/null 2>&1 && echo hasImage=yes
fi
grep -Eq '"MELBIS_DB_HOST_NAME" *: *"(localhost|127[.])' config.json && networks=
echo "networks=$networks"
[ -z "$networks" ] || exit 0
${FIND_NODE}
exit 0`;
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
  const { folder, home = '', self, owner = '', node, build, docker, networks = '' }: Record<string, string> = facts;
  if (!folder) throw new Refusal('no_connection', say.noStore(host, typedFolder));
  if (`${home}/`.startsWith(`${folder}/`)) throw new Refusal('no_connection', say.homeInStore(home));
  const [uid = 0, gid = 0] = owner.split(':').map(Number);
  const plan = { folder, home, uid, gid, keepers: facts.keepers?.split(' ') ?? [] };
  const mayBeOwner = self === '0' || Number(self) === uid;
  if (node && mayBeOwner) return { ...plan, build: build as PhpBuild, node };
  const network = networks.split(',')[0] || 'host';
  if (docker === 'works') return { ...plan, build: 'asyncify', network, hasImage: facts.hasImage === 'yes' };
  if (docker === 'refuses') throw new Refusal('no_connection', say.noDockerRight(host, stderr.trim()));
  throw new Refusal('no_connection', node ? say.notOwner(folder) : say.noRuntime(host));
}
