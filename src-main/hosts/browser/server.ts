import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';

export interface BrowserServer {
  url: string;
  close(): void;
}

/**
 * Serves the application to this computer alone. The address begins with a secret made for this launch, so other
 * accounts and web pages cannot reach it. It is in the path because a cookie would go to every other local port too.
 */
export async function serveToBrowser(app: (request: Request) => Promise<Response>): Promise<BrowserServer> {
  const prefix = Buffer.from(`/${randomBytes(24).toString('hex')}/`);
  const hasSecret = (path: string) => {
    const start = Buffer.from(path).subarray(0, prefix.length);
    return start.length === prefix.length && timingSafeEqual(start, prefix);
  };
  const respond = getRequestListener(app, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    const { url = '', headers } = request;
    if (headers.host !== host || (headers.origin ?? origin) !== origin || !hasSecret(url)) {
      response.writeHead(403, { 'content-type': 'text/plain' }).end('Open the address that Clicktrain printed.');
      return;
    }
    request.url = url.slice(prefix.length - 1);
    void respond(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const origin = `http://${host}`;
  return { url: origin + prefix.toString(), close: () => server.close().closeAllConnections() };
}
