// Just enough of WebDriver for WebKitGTK. Playwright drives only its own build of WebKit.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { expect } from "@playwright/test";

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function command<T>(method: string, url: string, body?: object): Promise<T> {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(JSON.stringify(value));
  return value;
}

export class WebKit {
  private constructor(private readonly session: string, private readonly stopDriver: () => void) {}

  static async start(): Promise<WebKit> {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    const url = `http://127.0.0.1:${port}`;
    await expect(() => command("GET", `${url}/status`)).toPass();
    const { sessionId } = await command<{ sessionId: string }>("POST", `${url}/session`, { capabilities: {} });
    return new WebKit(`${url}/session/${sessionId}`, () => driver.kill());
  }

  async stop(): Promise<void> {
    await command("DELETE", this.session).finally(this.stopDriver);
  }

  async goto(url: string): Promise<void> {
    for (const next of ["about:blank", url]) await command("POST", `${this.session}/url`, { url: next });
  }

  /** Runs the body of a function in the page. */
  run<T>(script: string, ...args: unknown[]): Promise<T> {
    return command("POST", `${this.session}/execute/sync`, { script, args });
  }

  /** An expectation on the text of all that a selector matches, or the values of fields. */
  expectText(selector: string) {
    const script = "return Array.from(document.querySelectorAll(arguments[0]), (own) => own.matches('textarea') ? own.value : own.textContent).join('\\n')";
    return expect.poll(() => this.run<string>(script, selector), { timeout: 60_000 });
  }

  click(selector: string): Promise<void> {
    return this.act(selector, "click", {});
  }

  type(selector: string, text: string): Promise<void> {
    return this.act(selector, "value", { text });
  }

  private async act(selector: string, action: string, body: object): Promise<void> {
    await expect(async () => {
      const found = await command<Record<string, string>>("POST", `${this.session}/element`, { using: "css selector", value: selector });
      await command("POST", `${this.session}/element/${Object.values(found).join()}/${action}`, body);
    }).toPass({ timeout: 30_000 });
  }
}
