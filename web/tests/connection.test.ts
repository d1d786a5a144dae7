import { expect, test, vi } from "vitest";
import { textMessage } from "../src/engine/connection";
import { SocketConnection } from "../src/engine/socket-connection";

test("half a character is replaced in a message, and all else is left", () => {
  const whole = String.raw`🐑 \ud800 \\ "`;
  const message = textMessage({ type: "load", source: `${whole}\\\ud800`, params: { "\udc00": 1 } });
  expect(JSON.parse(message)).toEqual({ type: "load", source: `${whole}\\\ufffd`, params: { "\ufffd": 1 } });
});

test("a model that would make the server hang up is refused, and not sent", async () => {
  const [send, notice] = [vi.fn(), vi.fn()];
  vi.stubGlobal("location", { href: "http://localhost/" });
  vi.stubGlobal(
    "WebSocket",
    class {
      static OPEN = 1;
      readyState = 1;
      send = send;
    },
  );
  const connection = new SocketConnection({ notice });
  connection.send({ type: "load", run: 1, source: "\n".repeat(1 << 20) });
  // JSON writes each of these as six bytes.
  connection.send({ type: "load", run: 2, source: "\x01".repeat(1 << 20) });
  await Promise.resolve();
  expect(send).toHaveBeenCalledOnce();
  expect(notice.mock.calls).toMatchObject([[{ type: "problem", kind: "compile", run: 2 }]]);
});
