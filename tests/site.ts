// Serves a built site as any static host would.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export const dist = process.env.DIST ?? "dist";

/** Every test runs under this path, which the build knows nothing of. */
const subPath = "/any/sub-path";

export interface Site {
  url: string;
  close: () => void;
}

export async function serve(folder: string): Promise<Site> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${subPath}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(subPath.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${subPath}/`, close: () => server.close().closeAllConnections() };
}
