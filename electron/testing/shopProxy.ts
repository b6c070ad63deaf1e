import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import which from 'which';
import { shippedPath } from '../base/paths.ts';
import { scratchFolder } from './testStore.ts';

export const SHOP_NAME = 'shop.example.com';
export const TOOLS_NAME = 'tools.example.com';

/** Writes `toolroom.crt` and `toolroom.key`, which serve both names. */
export function makeCertificate(folder: string) {
  const make =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -out toolroom.crt -keyout toolroom.key';
  const names = `subjectAltName=DNS:${SHOP_NAME},DNS:${TOOLS_NAME}`;
  execFileSync('openssl', [...make.split(' '), '-addext', names], { cwd: folder, stdio: 'ignore' });
}

/** A shop's nginx.conf with Toolroom's file added. Like a shop behind a CDN, it takes anyone's word for an address. */
export async function shopNginxConf(shopLocation: string) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  return `daemon off; master_process off; user root root; pid nginx.pid; error_log stderr;
    events {}
    http {
      ${temporary.join(' ')} access_log off;
      set_real_ip_from 0.0.0.0/0; real_ip_header CF-Connecting-IP;
      client_max_body_size 1m;
      server {
        listen 443 ssl;
        server_name ${SHOP_NAME};
        ssl_certificate /etc/nginx/certs/toolroom.crt; ssl_certificate_key /etc/nginx/certs/toolroom.key;
        location /.well-known/ { return 404; }
        location / { ${shopLocation} }
      }
      ${await readFile(shippedPath('toolroom.nginx.conf'), 'utf8')}
    }`;
}

/** Stands in for Docker's resolver: it gives 127.0.0.1 for any name while `isUp`, and otherwise no such name. */
async function startResolver() {
  const socket = createSocket('udp4', (query, from) => {
    const header = Buffer.from(resolver.isUp ? '81800001000100000000' : '81830001000000000000', 'hex');
    const answer = Buffer.from(resolver.isUp ? 'c00c000100010000000000047f000001' : '', 'hex');
    socket.send(Buffer.concat([query.subarray(0, 2), header, query.subarray(12), answer]), from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  const resolver = { isUp: false, port: socket.address().port, close: () => socket.close() };
  return resolver;
}

/** A real nginx on loopback. Of Toolroom's file, only the ports, the resolver and the certificate's folder are changed. */
export async function startShopProxy(toolroomPort: number) {
  const program = which.sync('nginx', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
  if (!program) throw new Error('These tests need nginx. Run: sudo apt-get install nginx');
  const [folder, port, resolver] = await Promise.all([
    scratchFolder('nginx'),
    getPort({ host: '127.0.0.1' }),
    startResolver(),
  ]);
  makeCertificate(folder);
  const conf = (await shopNginxConf('return 200 "The shop";'))
    .replaceAll('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/nginx/certs', folder)
    .replace(/resolver 127\.0\.0\.11 valid=\w+/, `resolver 127.0.0.1:${resolver.port} valid=1s`)
    .replace(':8640', `:${toolroomPort}`);
  // A name written there would be asked of this computer's own resolver.
  if (/proxy_pass\s+[^$\s]/.test(conf.replace(/#.*/g, '')))
    throw new Error('nginx would look Toolroom up as it starts.');
  await writeFile(join(folder, 'nginx.conf'), conf);
  const nginx = spawn(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  nginx.stderr.on('data', (text) => {
    log += text;
  });
  while (!existsSync(join(folder, 'nginx.pid'))) {
    if (nginx.exitCode !== null) throw new Error(`nginx did not start: ${log}`);
    await sleep(10);
  }
  const ca = await readFile(join(folder, 'toolroom.crt'));

  /** `fetch` for a caller at this loopback address, for whom every name leads to this nginx. */
  const fetchFrom = (localAddress: string) => async (url: string | URL, init?: RequestInit) => {
    const asked = new Request(url, init);
    const { host, hostname, pathname, search } = new URL(url);
    const headers = { ...Object.fromEntries(asked.headers), host };
    const place = { host: '127.0.0.1', port, localAddress, servername: hostname, ca, agent: false };
    const outgoing = request({ ...place, method: asked.method, path: pathname + search, headers });
    outgoing.end(Buffer.from(await asked.arrayBuffer()));
    const [incoming] = (await once(outgoing, 'response')) as [IncomingMessage];
    const body = incoming.statusCode === 204 ? null : (Readable.toWeb(incoming) as ReadableStream);
    return new Response(body, { status: incoming.statusCode, headers: incoming.headers as Record<string, string> });
  };
  return {
    resolver,
    fetchFrom,
    async stop() {
      resolver.close();
      if (nginx.kill('SIGKILL')) await once(nginx, 'exit');
    },
  };
}
