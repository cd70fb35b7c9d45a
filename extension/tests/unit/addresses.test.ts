import { expect, test } from "vitest";
import { isWorthCapturing, kindsOfAddress } from "../../src/panel/page-kind";
import { captureHost, isSensitiveAddress } from "../../src/shared/sites";

test.each([
  ["https://mail.google.com/mail/u/0/#inbox", ["mail"], true],
  ["https://github.com/ada/engine/issues?q=bug", ["repository"], true],
  ["https://github.com/settings/profile", [], true],
  ["https://drive.google.com/drive/home", [], true],
  ["https://www.shop.example/s?k=kettle", ["results"], false],
  ["https://github.com.shop.example/ada/engine", [], false],
])("%s is of the kinds %j, and capture is offered: %s", (address, kinds, offered) => {
  expect(kindsOfAddress(address)).toEqual(kinds);
  expect(isWorthCapturing(captureHost(address) ?? "", kindsOfAddress(address))).toBe(offered);
});

test.each([
  ["https://github.com/login?return_to=x", true],
  ["https://accounts.google.com/v3/", true],
  ["https://shop.example/#/checkout", true],
  ["https://shop.example/users/sign_in", true],
  ["https://news.example/authors/ada", false],
  ["https://news.example/payments-are-changing", false],
])("%s is a login or a payment: %s", (address, sensitive) => {
  expect(isSensitiveAddress(address)).toBe(sensitive);
});
