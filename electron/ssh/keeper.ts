// Keeps Toolroom running on a host for a store's schedules. Docker restarts its container, and cron a plain process.
import type { Client } from 'ssh2';
import { Refusal } from '../../shared/util/refusal.ts';
import { sha256 } from '../base/sha256.ts';
import type { Bundle } from './bundle.ts';
import { bundleFolder, containerOptions, ENTRY, enterDataFolder } from './launch.ts';
import { quote, runScript } from './shell.ts';
import { NODE_IMAGE, type Plan } from './survey.ts';
import { say } from './wordings.ts';

const NO_CRON = 13;
/** A run gets 10 seconds to end, and then has to be taken back. */
const STOP_SECONDS = 60;

/**
 * Defines `set_job FOLDER [LINE]`, which changes only that keeper's line and never replaces a crontab that it could not
 * read, and `stop_keeper FOLDER`, which leaves nothing of that keeper. Its process holds a lock on the file
 * `lock`, so its id is signalled only while it lives. Without `start`, cron cannot bring it back meanwhile.
 */
export const defineStopKeeper = `set_job() {
  jobs=$(LC_ALL=C crontab -l 2>/dev/null) || { LC_ALL=C crontab -l 2>&1 | grep -Eqi 'no crontab|no such file' || { crontab -l; return 1; }; }
  { [ -z "$jobs" ] || printf '%s\\n' "$jobs" | grep -Fv "# toolroom-schedules-\${1##*/}"; [ -z "$2" ] || printf '%s\\n' "$2"; } | crontab -
}
stop_keeper() {
  [ -d "$1" ] || return 0
  if [ -e "$1/in-docker" ]; then
    container=$(docker ps -aq --filter "name=toolroom-schedules-\${1##*/}") || return
    [ -z "$container" ] || { docker stop -t ${STOP_SECONDS} $container && docker rm $container; } >/dev/null || return
  elif [ -e "$1/lock" ]; then
    rm -f "$1/start"
    set_job "$1" || return
    flock -n "$1/lock" sh -c : || { kill "$(cat "$1/pid")"; flock -w ${STOP_SECONDS} "$1/lock" sh -c :; } || return
  fi
  rm -rf "$1"
}`;

function idOf({ folder }: Plan): string {
  return sha256(folder).slice(0, 12);
}

function placeOf(plan: Plan): string {
  return `${plan.home}/keepers/${idOf(plan)}`;
}

function underDocker(plan: Plan & { network: string }): string {
  return `: >"$keeper/in-docker"
docker run --detach --restart always --name toolroom-schedules-${idOf(plan)} ${containerOptions(plan, `${placeOf(plan)}/app`)} \\
  ${NODE_IMAGE} node /opt/toolroom/${ENTRY} ${quote(plan.folder)} ${plan.uid} ${plan.gid} >/dev/null`;
}

/** Cron tries to start it every minute, which does nothing while it runs. In a crontab, `%` would end the line. */
function underCron(plan: Plan & { node: string }): string {
  const place = placeOf(plan);
  const start = `cd ${quote(place)} && exec 9<lock && flock -n 9 && [ -e start ] || exit 0
echo $$ >pid
${enterDataFolder(plan)}
exec ${quote(plan.node)} ${quote(`${place}/app/${ENTRY}`)} ${quote(plan.folder)} ${plan.uid} ${plan.gid}`;
  const job = `* * * * * sh ${quote(`${place}/start`).replaceAll('%', '\\%')} >/dev/null 2>&1 # toolroom-schedules-${idOf(plan)}`;
  return `: >"$keeper/lock" && printf '%s\\n' ${quote(start)} >"$keeper/start" &&
set_job "$keeper" ${quote(job)} &&
{ setsid sh "$keeper/start" </dev/null >/dev/null 2>&1 8<&- & }`;
}

function startScript(plan: Plan): string {
  return 'network' in plan ? underDocker(plan) : underCron(plan);
}

/** Changes with Toolroom's code, and with the way that it has to be started. */
function stampOf(plan: Plan, { sum }: Bundle): string {
  return `${idOf(plan)}:${sha256(sum + startScript(plan)).slice(0, 16)}`;
}

export function hasKeeper(plan: Plan): boolean {
  return plan.keepers.some((stamp) => stamp.startsWith(`${idOf(plan)}:`));
}

export function hasOutdatedKeeper(plan: Plan, bundle: Bundle): boolean {
  return hasKeeper(plan) && !plan.keepers.includes(stampOf(plan, bundle));
}

/** One change at a time, however many windows and agents connect. */
function prelude(plan: Plan): string {
  return `${defineStopKeeper}
keeper=${quote(placeOf(plan))}
exec 8<${quote(plan.home)} && flock 8 || exit`;
}

/**
 * Starts the keeper, in the place of an older one. It has its own links to the bundle's files, since a bundle is removed
 * when another version connects. An update that fails leaves a stamp, so that the next connection tries again.
 */
export async function startKeeper(client: Client, plan: Plan, bundle: Bundle, isUpdate = false): Promise<void> {
  const stamp = stampOf(plan, bundle);
  const source = quote(bundleFolder(plan, bundle));
  const { status, stderr } = await runScript(
    client,
    `${prelude(plan)}
${isUpdate ? `[ -d "$keeper" ] && [ "$(cat "$keeper/stamp")" != ${stamp} ] || exit 0` : ''}
${'network' in plan ? '' : `command -v crontab >/dev/null || exit ${NO_CRON}`}
stop_keeper "$keeper" && mkdir -p "$keeper" && echo ${idOf(plan)}:unfinished >"$keeper/stamp" || exit
{ cp -al ${source} "$keeper/app" 2>/dev/null || cp -RT ${source} "$keeper/app"; } && { ${startScript(plan)}
} || { ${isUpdate ? '' : 'stop_keeper "$keeper" || rm -rf "$keeper"; '}exit 1; }
echo ${stamp} >"$keeper/stamp"`,
  );
  if (status === NO_CRON) throw new Refusal('failed', say.noCron);
  if (status !== 0) throw new Refusal('failed', say.notKept(stderr.trim()));
}

export async function stopKeeper(client: Client, plan: Plan): Promise<void> {
  const { status, stderr } = await runScript(client, `${prelude(plan)}\nstop_keeper "$keeper"`);
  if (status !== 0) throw new Refusal('failed', say.notStopped(stderr.trim()));
}
