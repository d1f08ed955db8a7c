// Serves a built site as any static host would.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { brotliCompressSync } from "node:zlib";
import sirv from "sirv";

export const dist = process.env.DIST ?? "dist";

/** Every test runs under this path, which the build knows nothing of. */
const subPath = "/any/sub-path";

export interface Site {
  url: string;
  close: () => void;
}

/** Answers a request in place of the site's files, and tells whether it has. */
export type Intercept = (request: IncomingMessage, response: ServerResponse) => unknown;

export async function serve(folder: string, intercept?: Intercept): Promise<Site> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (intercept?.(request, response)) return;
    if (!request.url?.startsWith(`${subPath}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(subPath.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${subPath}/`, close: () => server.close().closeAllConnections() };
}

/** Every file of the site but the manual, compressed with brotli. */
export function compressedFiles(): Map<string, Buffer> {
  const files = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((file) => file.includes(".") && !file.startsWith("manual"));
  return new Map(files.map((file) => [file, brotliCompressSync(readFileSync(`${dist}/${file}`))]));
}
