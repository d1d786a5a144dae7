import { expect, test } from "vitest";
import { textMessage } from "../src/engine/connection";

test("half a character is replaced in a message, and all else is left", () => {
  const whole = String.raw`🐑 \ud800 \\ "`;
  const message = textMessage({ type: "load", source: `${whole}\\\ud800`, params: { "\udc00": 1 } });
  expect(JSON.parse(message)).toEqual({ type: "load", source: `${whole}\\\ufffd`, params: { "\ufffd": 1 } });
});
