/** Whether a text is one address and nothing else, with or without its scheme. */
export const isBareAddress = (text: string): boolean =>
  /^https?:\/\/\S+$|^[\w-]+((\.[\w-]+)+(:\d+)?|:\d+)(\/\S*)?$/i.test(text);

/** Whether an address looks like a model server's or a tunnel's, rather than a page's. */
export const isAddressOfAPI = (address: string): boolean =>
  /\/v1(\/chat\/completions)?\/?$|\.(trycloudflare\.com|ngrok(-free)?\.\w+)\/?$/i.test(address);
