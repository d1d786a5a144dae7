// The page's own address, and the files that are served beside it.

/** Without its fragment. */
export const ownAddress = (): string => location.href.replace(/#.*/, "");

export async function fetchJson<T>(address: string): Promise<T> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.json();
}
