import { expect, test } from "vitest";
import { isOnlyAName } from "../../src/shared/site";
import { isAddressOfAPI, isBareAddress } from "../../src/views/backends/address";

test("only a lone address is offered as a backend's", () => {
  const lone = ["https://a-b.trycloudflare.com", "ab12.ngrok-free.app/v1", "localhost:8080", "10.0.0.5:11434/v1"];
  expect(lone.filter(isBareAddress)).toEqual(lone);
  expect(["go to example.com", "https://a.test and buy tea", "hello", "12:30 it is"].filter(isBareAddress)).toEqual([]);
});

test("with a backend that works, a page's address is not", () => {
  const servers = ["https://a-b.trycloudflare.com/", "ab12.ngrok-free.app", "http://10.0.0.5:8080/v1"];
  expect(servers.filter(isAddressOfAPI)).toEqual(servers);
  expect(["example.com", "https://ab12.ngrok-free.app/shop", "a.test/v1/docs"].filter(isAddressOfAPI)).toEqual([]);
});

test("a site's name is told from its address", () => {
  expect(["Facebook", "Itaú", "my-bank"].every(isOnlyAName)).toBe(true);
  expect(["facebook.com", "localhost", "http://wiki", "::1", "nas:5000"].filter(isOnlyAName)).toEqual([]);
});
