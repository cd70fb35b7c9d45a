const MAX_LENGTH = 500;

/** As URL.parse, which the oldest Chrome that we support lacks. */
export const parseUrl = (address = "", base?: string): URL | undefined =>
  URL.canParse(address, base) ? new URL(address, base) : undefined;

/** The last two labels of the host. Unrelated sites under a suffix such as co.uk share them. */
export const domainOf = (address?: string): string => parseUrl(address)?.hostname.split(".").slice(-2).join(".") ?? "";

/** An address without the parts that may hold data: its query, its fragment, its parameters and its password. */
export function withoutQuery(address: string, base?: string): string {
  if (!URL.canParse(address, base)) return "";
  const { protocol, host, pathname } = new URL(address, base);
  return host ? `${protocol}//${host}${pathname.replace(/;.*/, "")}`.slice(0, MAX_LENGTH) : "";
}

/** The last part of a file's path, on any system. */
export const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? "";
