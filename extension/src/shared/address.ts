const MAX_LENGTH = 500;

/** An address without the parts that may hold data: its query, its fragment, its parameters and its password. */
export function withoutQuery(address: string, base?: string): string {
  if (!URL.canParse(address, base)) return "";
  const { protocol, host, pathname } = new URL(address, base);
  return host ? `${protocol}//${host}${pathname.replace(/;.*/, "")}`.slice(0, MAX_LENGTH) : "";
}
