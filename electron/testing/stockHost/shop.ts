import { spawn } from 'node:child_process';
import { cp, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shippedPath } from '../../base/paths.ts';
import { joinPrivateServer } from '../../core/privateServer/privateServer.ts';
import { configFor, writeConfig } from '../../core/store/init.ts';
import { startDemoStore } from '../demoStore.ts';
import { makeCertificate, shopNginxConf } from '../shopProxy.ts';
import { scratchFolder } from '../testStore.ts';
import type { Shell } from './machine.ts';

const MYSQL = 'mysqld --no-defaults --datadir=/var/lib/mysql --socket=/tmp/mysql.sock --secure-file-priv=NULL';
const LEAN = '--skip-log-bin --skip-name-resolve --mysqlx=OFF --performance-schema=OFF --innodb-redo-log-capacity=8M';
const PHP = 'php -d extension=mysqlnd -d extension=mysqli -d extension=apcu -d apc.enable_cli=1';

/** The stock layout: its folder, its services' names and its default network. The images are stand-ins. */
const SERVICES = {
  db: {
    image: 'stand-in/mysql',
    restart: 'always',
    user: '999',
    command: `${MYSQL} ${LEAN}`,
    volumes: ['./db:/var/lib/mysql'],
  },
  web: {
    image: 'stand-in/web',
    restart: 'always',
    user: '33:33',
    init: true,
    working_dir: '/var/www/html',
    command: `${PHP} -S 0.0.0.0:80 index.php`,
    volumes: ['./www:/var/www/html'],
  },
  nginx: {
    image: 'stand-in/web',
    restart: 'always',
    init: true,
    command: 'nginx -p /tmp -c /etc/nginx/nginx.conf',
    // Where a bare `nginx -t` puts its temporary files.
    tmpfs: ['/usr/share/nginx'],
    depends_on: ['web'],
    ports: ['443:443'],
    volumes: ['./nginx.conf:/etc/nginx/nginx.conf', './certs:/etc/nginx/certs'],
  },
};

/** Fills `www/` and `db/` with the demo store on MyISAM. That is done here, where nothing is emulated. */
async function fillStore(folder: string) {
  const serverFolder = await scratchFolder('database');
  const server = await joinPrivateServer(serverFolder, 'test-password');
  try {
    process.env.TOOLROOM_TEST_DATABASE = JSON.stringify(server.address);
    await using store = await startDemoStore({ engine: 'MyISAM' }, 20);
    const address = { host: 'db', user: 'melbis', password: 'sample-password', database: store.address.database };
    await store.rows(`CREATE USER melbis IDENTIFIED BY '${address.password}'`);
    await store.rows(`GRANT ALL ON ${address.database}.* TO melbis`);
    const www = join(folder, 'www');
    await cp(store.folder, www, { recursive: true });
    await cp(shippedPath('electron/testing/standInSite.php'), join(www, 'index.php'));
    await rm(join(www, 'config.json'));
    await writeConfig(www, { ...configFor(address, 'ms'), MELBIS_DB_ENGINE: 'MyISAM', MELBIS_CACHE: true });
  } finally {
    await server.leave();
  }
  await rename(join(serverFolder, 'data'), join(folder, 'db'));
}

/** Puts a folder of this computer in the place of one on the host. */
export function upload(shell: Shell, from: string, to: string) {
  const tar = spawn('tar', ['-czSf', '-', '-C', from, '.'], { stdio: ['ignore', 'pipe', 'inherit'] });
  return shell.run(`rm -rf ${to}; mkdir -p ${to}; tar -xzf - --no-same-owner -C ${to}; chmod 755 ${to}`, tar.stdout);
}

/** Makes /var/melbis as the shop's installer would, with Toolroom's file in its nginx, and starts it. */
export async function installShop(shell: Shell) {
  const folder = await scratchFolder('melbis');
  await fillStore(folder);
  await mkdir(join(folder, 'certs'));
  makeCertificate(join(folder, 'certs'));
  await writeFile(join(folder, 'nginx.conf'), await shopNginxConf('proxy_pass http://web:80;'));
  await writeFile(join(folder, 'docker-compose.yml'), JSON.stringify({ services: SERVICES }));
  await upload(shell, folder, '/var/melbis');
  await shell.run('cd /var/melbis; chown -R 33:33 www; chown -R 999 db; docker compose up -d');
}
