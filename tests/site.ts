// Serves a built site as any static host would.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { brotliCompressSync } from "node:zlib";
import sirv from "sirv";
import type { App } from "./page";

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

/** Opens the page and leaves it alone. Gives the size with brotli of each file that it took. */
export async function firstLoad(app: App): Promise<Record<string, number>> {
  // The browser asks for these itself, out of the page's sight.
  const files = new Set(["service-worker.js", "manifest.json"]);
  app.page.on("request", (request) => files.add(request.url().slice(app.url.length) || "index.html"));
  await app.open();
  await app.page.getByText("The choice of compiler changes this result").waitFor();
  await app.page.waitForLoadState("networkidle");
  return Object.fromEntries([...files].map((file) => [file, brotliBytes(file)]));
}

export function brotliBytes(file: string): number {
  return brotliCompressSync(readFileSync(`${dist}/${file}`)).length;
}
