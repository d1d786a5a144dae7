// The lab behind a proxy like JupyterHub's: over TLS, under a path, and with the browser's own Host.
import { expect } from "@playwright/test";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { createServer } from "node:https";
import { connect, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { test, type Lab } from "./lab";

const PREFIX = "/user/me/proxy/7462";

function proxyTo(lab: Lab) {
  const command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=hub.localhost -keyout - -out -";
  const pem = execSync(command, { stdio: "pipe" });
  const target = () => ({ host: "127.0.0.1", port: Number(new URL(lab.address).port) });
  const pathOf = ({ url = "" }: IncomingMessage) =>
    url.startsWith(PREFIX) ? url.slice(PREFIX.length) : "/none";

  const proxy = createServer({ key: pem, cert: pem }, (asked, answer) => {
    const onward = request({ ...target(), path: pathOf(asked), headers: asked.headers }, (response) =>
      response.pipe(answer.writeHead(response.statusCode ?? 502, response.headers)),
    );
    onward.end();
  });
  return proxy.on("upgrade", (asked, socket) => {
    const onward = connect(target());
    const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${pathOf(asked)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    pipeline(socket, onward, socket, () => undefined);
  });
}

test.use({ ignoreHTTPSErrors: true });

test("it works behind a proxy once that origin is allowed", async ({ lab, page, context }) => {
  lab.needsServer("checks origins");
  const proxy = proxyTo(lab).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const origin = `https://hub.localhost:${(proxy.address() as AddressInfo).port}`;
  try {
    await lab.serve();
    const refused = await context.newPage();
    expect((await refused.goto(`${origin}${PREFIX}/`))?.status()).toBe(403);
    await expect(refused.getByText("--allow-origin")).toBeVisible();
    await refused.close();

    await lab.serve(["--allow-origin", origin]);
    await page.goto(`${origin}${PREFIX}/`);
    await expect.poll(() => lab.tick()).toBeGreaterThan(3);
    expect(page.url()).toBe(`${origin}${PREFIX}/#boids`);
    await lab.showTab("Lesson");
    const licences = page.getByRole("link", { name: "Licences" });
    await expect(licences).toHaveJSProperty("href", `${origin}${PREFIX}/licences.txt`);
  } finally {
    proxy.close();
    proxy.closeAllConnections();
  }
});
