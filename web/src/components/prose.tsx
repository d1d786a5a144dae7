/** A model's words, with what stands between backticks set as code. */
export function Prose({ text }: { text: string }) {
  // The pattern has one group, so every second piece is what it caught.
  const pieces = text.split(/`([^`]+)`/);
  return <>{pieces.map((piece, n) => (n % 2 === 1 ? <code>{piece}</code> : piece))}</>;
}
