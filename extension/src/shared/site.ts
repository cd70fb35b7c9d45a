// Hosts as the hub's gate reads them. internal/site/testdata/addresses.json holds both sides to the same answers.

/** The host of an http or https address, without brackets or a final dot. Anything else has none. */
export function hostOf(address: string): string {
  const written = address.replace(/^blob:/, "");
  const url = URL.canParse(written) ? new URL(written) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url.hostname.replace(/^\[|\]$|\.+$/g, "") : "";
}

/** Whether a host is an entry's own, or lies below it. */
export const covers = (entry: string, host: string): boolean => host === entry || host.endsWith(`.${entry}`);

/** Whether someone has written a site's name, such as Facebook, which as a host would cover only a local machine. */
export const isOnlyAName = (written: string): boolean =>
  /^[\p{L}\d_-]+$/u.test(written) && !/^localhost$/i.test(written);
